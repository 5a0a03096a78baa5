//! How long repeated work took.

use std::time::Instant;

use crate::Result;

/// In milliseconds.
#[derive(Default)]
pub struct Times(Vec<f64>);

impl Times {
    pub fn measure<T, E>(&mut self, work: impl FnOnce() -> std::result::Result<T, E>) -> Result<T>
    where
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        let start = Instant::now();
        let answer = work().map_err(Into::into)?;
        self.0.push(start.elapsed().as_secs_f64() * 1e3);
        Ok(answer)
    }

    /// Adds times that another process took.
    pub fn add_seconds(&mut self, seconds: &[f64]) {
        self.0.extend(seconds.iter().map(|seconds| seconds * 1e3));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn p50(&self) -> f64 {
        self.quantile(0.5)
    }

    pub fn p99(&self) -> f64 {
        self.quantile(0.99)
    }

    pub fn most(&self) -> f64 {
        self.quantile(1.0)
    }

    /// As "p50 / p99".
    pub fn cell(&self) -> String {
        match self.count() {
            0 => "-".to_owned(),
            _ => format!("{} / {}", milliseconds(self.p50()), milliseconds(self.p99())),
        }
    }

    fn quantile(&self, share: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let rank = (share * sorted.len() as f64).ceil() as usize;
        sorted.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
    }
}

/// To three figures or so, which is all that repeats.
pub fn milliseconds(time: f64) -> String {
    let decimals = if time < 10.0 { 2 } else { usize::from(time < 100.0) };
    format!("{time:.decimals$}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn quantiles_are_by_nearest_rank() {
        let times = super::Times((1..=200).rev().map(f64::from).collect());
        assert_eq!([times.p50(), times.p99(), times.most()], [100.0, 198.0, 200.0]);
    }
}
