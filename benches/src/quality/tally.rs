//! Share, any and all of the evidence, at several depths.

use std::collections::HashSet;

use crate::table::percent;

pub const DEPTHS: [usize; 3] = [1, 5, 10];

#[derive(Default)]
pub struct Tally {
    pub questions: usize,
    share: [f64; 3],
    any: [f64; 3],
    all: [f64; 3],
}

impl Tally {
    /// `found` holds the hits' turn ids, the best first.
    pub fn add(&mut self, evidence: &[String], found: &[Option<String>]) {
        let evidence: HashSet<_> = evidence.iter().collect();
        self.questions += 1;
        for (index, depth) in DEPTHS.into_iter().enumerate() {
            let top: HashSet<_> = found.iter().take(depth).flatten().collect();
            let count = top.intersection(&evidence).count();
            self.share[index] += count as f64 / evidence.len() as f64;
            self.any[index] += f64::from(count > 0);
            self.all[index] += f64::from(count == evidence.len());
        }
    }

    pub fn share_at_10(&self) -> f64 {
        100.0 * self.share[2] / self.questions.max(1) as f64
    }

    /// Share, any and all, each as its figures at the three depths.
    pub fn cells(&self) -> [String; 3] {
        [self.share, self.any, self.all].map(|sums| {
            sums.map(|sum| format!("{:>5}", percent(sum, self.questions as f64))).join(" ")
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn half_of_the_evidence_at_rank_two_counts_as_half_from_depth_five() {
        let mut tally = super::Tally::default();
        tally.add(
            &["a".into(), "b".into()],
            &[Some("x".into()), Some("a".into()), Some("a".into())],
        );
        assert_eq!(
            (tally.share, tally.any, tally.all),
            ([0.0, 0.5, 0.5], [0.0, 1.0, 1.0], [0.0; 3])
        );
    }
}
