//! Brain as a worker, speaking the protocol that the Python ones do.

use std::path::Path;
use std::time::Instant;

use brain_core::{Ingest, Mode, Recall, Remember, Store, Timestamp};
use brain_models::{Encoder, LoadOptions, ModelSource};

use super::protocol::{Answer, Request, Said};
use super::system::System;
use crate::Result;

pub fn serve(system: System, folder: &Path) -> Result<()> {
    if system == System::Encoder {
        let encoder = Encoder::load(&ModelSource::default_encoder(), &LoadOptions::default())?;
        return answer_each(|request| match request {
            Request::Encode(texts) => timed(texts, |text| {
                std::hint::black_box(encoder.encode(&[&text], 1)?);
                Ok(Vec::new())
            }),
            _ => Err("an encoder only encodes".into()),
        });
    }
    let store = Store::open(folder.join("turns.brain"))?;
    let mode = if system == System::Fast { Mode::Fast } else { Mode::Balanced };
    answer_each(|request| match request {
        Request::Add(batches) => timed(batches, |batch| add(&store, system, batch)),
        Request::Recall { queries, now } => {
            timed(queries, |query| recall(&store, query, mode, now))
        }
        Request::Encode(_) => Err("a store does not encode".into()),
    })?;
    Ok(store.close()?)
}

fn answer_each(mut answer: impl FnMut(Request) -> Result<Answer>) -> Result<()> {
    for line in std::io::stdin().lines() {
        println!("{}", serde_json::to_string(&answer(serde_json::from_str(&line?)?)?)?);
    }
    Ok(())
}

fn timed<T>(items: Vec<T>, work: impl Fn(T) -> Result<Vec<String>>) -> Result<Answer> {
    let mut answer = Answer::default();
    for item in items {
        let start = Instant::now();
        let found = work(item)?;
        answer.seconds.push(start.elapsed().as_secs_f64());
        answer.found.push(found);
    }
    Ok(answer)
}

fn add(store: &Store, system: System, batch: Vec<Said>) -> Result<Vec<String>> {
    let mut notices = match (system, &batch[..]) {
        (System::Remember, [said]) => {
            let mut request = Remember::new(&said.text).source_id(&said.id);
            (request.session, request.speaker, request.said_at) =
                (said.session.clone(), said.speaker.clone(), said.at);
            store.remember(request)?.notices
        }
        _ => {
            let turns: Vec<_> = batch.into_iter().map(Into::into).collect();
            store.ingest(Ingest::new(turns))?.notices
        }
    };
    // A write without the model would be timed as a very quick one.
    notices.pop().map_or(Ok(Vec::new()), |notice| Err(notice.into()))
}

fn recall(store: &Store, query: String, mode: Mode, now: Option<Timestamp>) -> Result<Vec<String>> {
    let mut request = Recall::new(query).mode(mode);
    request.now = now;
    let recalled = store.recall(request)?;
    if recalled.mode != mode {
        return Err(recalled.notices.join("; ").into());
    }
    Ok(recalled.hits.into_iter().filter_map(|hit| hit.memory.source_id).collect())
}
