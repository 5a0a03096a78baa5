//! Endless one-line memories in the words of real conversations.
//!
//! A line is two clauses from a large pool. In a clause, each word is drawn from those that follow
//! the one before it in the source. So lines hardly ever repeat, and words are as common or rare as
//! they really are.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use brain_core::{Recall, Timestamp, Turn};

use crate::Result;
use crate::data::{Conversation, read_lines};

pub const JOINT: &str = " - ";
const CLAUSES: u64 = 30_000;
const WORDS_PER_CLAUSE: RangeInclusive<usize> = 4..=8;
const TURNS_PER_SESSION: usize = 20;
const MINUTE: i64 = 60_000_000;

#[derive(clap::Args)]
pub struct Source {
    /// Conversations to take words, speakers and questions from, such as LoCoMo
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
}

pub struct Generator {
    words: Vec<String>,
    /// Where in `words` each word stands.
    places: HashMap<String, Vec<usize>>,
    speakers: Vec<String>,
    /// From the first turn of the source to its last.
    times: RangeInclusive<i64>,
    questions: Vec<String>,
}

impl Source {
    pub fn load(&self) -> Result<Generator> {
        let mut conversations = Vec::<Conversation>::new();
        for file in &self.files {
            conversations.extend(read_lines(file)?);
        }
        let turns = || conversations.iter().flat_map(|conversation| &conversation.turns);
        let words: Vec<_> =
            turns().flat_map(|turn| turn.text.split_whitespace()).map(str::to_owned).collect();
        let mut places = HashMap::<_, Vec<_>>::new();
        for (place, word) in words.iter().enumerate() {
            places.entry(word.clone()).or_default().push(place);
        }
        let speakers: Vec<_> = turns().filter_map(|turn| turn.speaker.clone()).collect();
        let times = || turns().filter_map(|turn| turn.at).map(Timestamp::unix_micros);
        let questions = conversations.iter().flat_map(|conversation| &conversation.questions);
        let mut questions: Vec<_> = questions.map(|question| question.text.clone()).collect();
        fastrand::Rng::with_seed(0).shuffle(&mut questions);
        match (times().min(), times().max()) {
            (Some(first), Some(last))
                if !(words.is_empty() || speakers.is_empty() || questions.is_empty()) =>
            {
                Ok(Generator { words, places, speakers, times: first..=last, questions })
            }
            _ => Err("the files must hold questions, and turns with speakers and times".into()),
        }
    }
}

impl Generator {
    /// The same `number` always gives the same line.
    pub fn line(&self, number: usize) -> String {
        let mut random = fastrand::Rng::with_seed(number as u64 ^ 1 << 48);
        [(); 2].map(|()| self.clause(random.u64(..CLAUSES))).join(JOINT)
    }

    fn clause(&self, number: u64) -> String {
        let mut random = fastrand::Rng::with_seed(number);
        let mut word = &self.words[random.usize(..self.words.len())];
        let mut clause = word.clone();
        for _ in 1..random.usize(WORDS_PER_CLAUSE) {
            let places = &self.places[word];
            word = &self.words[(places[random.usize(..places.len())] + 1) % self.words.len()];
            clause.extend([" ", word]);
        }
        clause
    }

    /// The line of that number, in a conversation between two of the source's speakers.
    pub fn turn(&self, number: usize) -> Turn {
        let (session, place) = (number / TURNS_PER_SESSION, number % TURNS_PER_SESSION);
        let mut random = fastrand::Rng::with_seed(!(session as u64));
        let pair = [(); 2].map(|()| &self.speakers[random.usize(..self.speakers.len())]);
        let at = random.i64(self.times.clone()) + place as i64 * MINUTE;
        Turn::new(self.line(number))
            .id(number.to_string())
            .session(session.to_string())
            .speaker(pair[place % 2])
            .at(Timestamp::from_unix_micros(at))
    }

    /// One of the source's own questions, asked when its last turn was said.
    pub fn recall(&self, number: usize) -> Recall {
        Recall::new(&self.questions[number % self.questions.len()])
            .now(Timestamp::from_unix_micros(*self.times.end()))
    }
}
