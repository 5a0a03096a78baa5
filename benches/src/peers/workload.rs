//! Every conversation of the given sets as one store's turns and questions.

use std::collections::HashSet;
use std::path::PathBuf;

use super::protocol::Said;
use crate::Result;
use crate::data::{Conversation, read_lines};

#[derive(Default)]
pub struct Workload {
    pub turns: Vec<Said>,
    pub questions: Vec<Asked>,
}

pub struct Asked {
    pub text: String,
    evidence: HashSet<String>,
}

impl Asked {
    /// The share of its evidence among these turns.
    pub fn share(&self, found: &[String]) -> f64 {
        let count = self.evidence.iter().filter(|id| found.contains(id)).count();
        count as f64 / self.evidence.len() as f64
    }
}

impl Workload {
    /// Keeps one question in `every`.
    pub fn read(files: &[PathBuf], every: usize) -> Result<Self> {
        let mut conversations = Vec::new();
        for file in files {
            conversations.extend(read_lines(file)?);
        }
        let workload = Self::pool(conversations, every);
        if workload.turns.is_empty() || workload.questions.is_empty() {
            return Err("the sets hold no turns, or no question with evidence".into());
        }
        Ok(workload)
    }

    fn pool(conversations: Vec<Conversation>, every: usize) -> Self {
        let mut pooled = Self::default();
        for (number, conversation) in conversations.into_iter().enumerate() {
            // Ids and sessions repeat between conversations.
            let unique = |name: String| format!("{number}/{name}");
            let said = conversation.turns.into_iter().filter(|turn| !turn.text.trim().is_empty());
            pooled.turns.extend(said.map(|turn| Said {
                id: unique(turn.id),
                session: turn.session.map(unique),
                speaker: turn.speaker,
                at: turn.at,
                text: turn.text,
            }));
            pooled.questions.extend(conversation.questions.into_iter().map(|question| Asked {
                text: question.text,
                evidence: question.evidence.into_iter().map(unique).collect(),
            }));
        }
        let answerable = pooled.questions.into_iter().filter(|asked| !asked.evidence.is_empty());
        Self { questions: answerable.step_by(every).collect(), turns: pooled.turns }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_turn_with_the_same_id_in_another_conversation_is_not_evidence() {
        let line = r#"{"turns": [{"id": "1", "text": "Hi"}, {"id": "2", "text": "Bye"}],
            "questions": [{"text": "What?", "evidence": ["1", "2"]}]}"#;
        let conversations = [line; 2].map(|line| serde_json::from_str(line).unwrap());
        let workload = super::Workload::pool(conversations.into(), 1);
        let found = [workload.turns[0].id.clone()];
        let shares: Vec<_> = workload.questions.iter().map(|asked| asked.share(&found)).collect();
        assert_eq!(shares, [0.5, 0.0]);
    }
}
