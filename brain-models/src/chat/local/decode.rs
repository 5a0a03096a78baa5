//! Greedy decoding, with as little computed as can be.

use candle_core::{Result, bail};

use super::network::{Cache, Network};

/// The most tokens of a prompt in one pass, which bounds the memory for attention.
const BATCH: usize = 128;
/// A pass over a few tokens costs little more than one over a single token, and an answer often
/// quotes its prompt. So each pass also tries this many that followed the same tokens earlier.
const GUESSES: usize = 3;
const LONGEST_MATCH: usize = 4;

/// The tokens that the network has read, and its state after them.
#[derive(Default)]
pub(super) struct Session {
    tokens: Vec<u32>,
    cache: Cache,
}

impl Session {
    /// The most likely tokens after `prompt`, which must leave room for them in the context.
    pub(super) fn generate(
        &mut self,
        network: &Network,
        prompt: &[u32],
        max_tokens: usize,
        is_end: impl Fn(u32) -> bool,
    ) -> Result<Vec<u32>> {
        let Some((&(mut last), head)) = prompt.split_last() else { bail!("the prompt is empty") };
        let shared = self.tokens.iter().zip(head).take_while(|(a, b)| a == b).count();
        self.tokens.truncate(shared);
        for batch in head[shared..].chunks(BATCH) {
            network.forward(&mut self.cache, self.tokens.len(), batch, 0)?;
            self.tokens.extend(batch);
        }

        let mut answer = Vec::new();
        while answer.len() < max_tokens {
            let start = self.tokens.len();
            self.tokens.push(last);
            let guesses = guess(&self.tokens, GUESSES.min(max_tokens - answer.len() - 1));
            let batch = [&[last], guesses].concat();
            let logits = network.forward(&mut self.cache, start, &batch, batch.len())?;
            for (index, logits) in logits.iter().enumerate() {
                last = most_likely(logits)?;
                if is_end(last) {
                    return Ok(answer);
                }
                answer.push(last);
                if batch.get(index + 1) != Some(&last) {
                    break;
                }
                self.tokens.push(last);
            }
        }
        Ok(answer)
    }
}

/// What followed the latest and longest earlier occurrence of the last few tokens.
fn guess(tokens: &[u32], most: usize) -> &[u32] {
    let matched = |end: &usize| {
        let pairs = tokens[..*end].iter().rev().zip(tokens.iter().rev());
        pairs.take(LONGEST_MATCH).take_while(|(a, b)| a == b).count()
    };
    let best = (1..tokens.len()).max_by_key(matched).filter(|end| matched(end) > 0);
    best.map_or(&[], |end| &tokens[end..tokens.len().min(end + most)])
}

fn most_likely(logits: &[f32]) -> Result<u32> {
    match logits.iter().zip(0..).max_by(|a, b| a.0.total_cmp(b.0)) {
        Some((logit, token)) if logit.is_finite() => Ok(token),
        _ => bail!("its output is not finite"),
    }
}
