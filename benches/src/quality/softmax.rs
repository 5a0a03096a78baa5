//! Fits linear weights so that, among each question's candidates, the evidence scores highest.

/// Pulls weights towards zero. Measured on features of unit spread.
const RIDGE: f64 = 0.002;
const STEPS: usize = 400;

pub struct Choice {
    /// How much this question counts.
    pub weight: f64,
    pub memories: Vec<Contender>,
}

pub struct Contender {
    pub is_evidence: bool,
    /// The features of each of its passages. It scores as its best one does.
    pub passages: Vec<Vec<f32>>,
}

impl Contender {
    pub fn best_passage(&self, weights: &[f64]) -> (f64, &[f32]) {
        let score =
            |features: &[f32]| features.iter().zip(weights).map(|(x, w)| f64::from(*x) * w).sum();
        let scored = self.passages.iter().map(|features| (score(features), &features[..]));
        scored.max_by(|a: &(f64, _), b| a.0.total_cmp(&b.0)).unwrap_or((f64::MIN, &[]))
    }
}

/// Adam, on the softmax loss of each piece of evidence against what is not evidence.
pub fn fit(choices: &[&Choice], features: usize) -> Vec<f64> {
    let spreads = spreads(choices, features);
    let total: f64 = choices.iter().map(|choice| choice.weight).sum();
    let [mut weights, mut momentum, mut variance] = std::array::from_fn(|_| vec![0.0; features]);
    for step in 0..STEPS {
        let mut gradient = vec![0.0; features];
        choices.iter().for_each(|choice| add_gradient(choice, &weights, &mut gradient));
        let rate = 0.05 * (1.0 - step as f64 / STEPS as f64);
        for index in (0..features).filter(|index| spreads[*index] > 0.0) {
            let spread = spreads[index];
            let slope = gradient[index] / total / spread + 2.0 * RIDGE * weights[index] * spread;
            momentum[index] = 0.9 * momentum[index] + 0.1 * slope;
            variance[index] = 0.99 * variance[index] + 0.01 * slope * slope;
            weights[index] -= rate * momentum[index] / (variance[index].sqrt() + 1e-9) / spread;
        }
    }
    weights
}

fn add_gradient(choice: &Choice, weights: &[f64], gradient: &mut [f64]) {
    let scored = |is_evidence: bool| -> Vec<_> {
        let memories = choice.memories.iter().filter(|memory| memory.is_evidence == is_evidence);
        let odds = |(score, features): (f64, _)| (score.min(600.0).exp(), features);
        memories.map(|memory| odds(memory.best_passage(weights))).collect()
    };
    let (evidence, others) = (scored(true), scored(false));
    let against: f64 = others.iter().map(|(odds, _)| odds).sum();
    let mut add = |amount: f64, features: &[f32]| {
        let amount = amount * choice.weight / evidence.len() as f64;
        gradient.iter_mut().zip(features).for_each(|(sum, x)| *sum += amount * f64::from(*x));
    };
    let mut pressure = 0.0;
    for (odds, features) in &evidence {
        add(-against / (odds + against), features);
        pressure += 1.0 / (odds + against);
    }
    if !evidence.is_empty() {
        others.iter().for_each(|(odds, features)| add(odds * pressure, features));
    }
}

/// Each feature's standard deviation among the candidates of one question.
fn spreads(choices: &[&Choice], features: usize) -> Vec<f64> {
    let spread = |index: usize| {
        let variance = |choice: &&Choice| {
            let values =
                || choice.memories.iter().map(|memory| f64::from(memory.passages[0][index]));
            let count = choice.memories.len().max(1) as f64;
            let mean = values().sum::<f64>() / count;
            values().map(|value| (value - mean).powi(2)).sum::<f64>() / count
        };
        (choices.iter().map(variance).sum::<f64>() / choices.len().max(1) as f64).sqrt()
    };
    (0..features).map(spread).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_feature_that_marks_evidence_gets_the_weight() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut contender = |is_evidence: bool| Contender {
            is_evidence,
            passages: vec![vec![f32::from(is_evidence) + random.f32(), random.f32()]],
        };
        let mut choice =
            |_| Choice { weight: 1.0, memories: (0..10).map(|n| contender(n == 0)).collect() };
        let choices: Vec<_> = (0..50).map(&mut choice).collect();
        let weights = fit(&choices.iter().collect::<Vec<_>>(), 2);
        assert!(weights[0] > 5.0 * weights[1].abs(), "{weights:?}");
    }
}
