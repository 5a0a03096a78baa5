//! Spreading a batch over threads that live only as long as the call.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::error::{Error, contain_panic};

/// Applies `work` to each item on up to `threads` threads, the caller's included, keeping the order.
pub(crate) fn map<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> Result<R, Error> + Sync,
) -> Result<Vec<R>, Error> {
    let next = AtomicUsize::new(0);
    let drain = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else {
                return done;
            };
            done.push((index, contain_panic(|| work(item))));
        }
    };
    let mut results = thread::scope(|scope| {
        // If the system refuses a thread, the others take its share.
        let workers: Vec<_> = (1..threads.min(items.len()))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, drain).ok())
            .collect();
        let mut results = drain();
        for worker in workers {
            results.extend(worker.join().map_err(|_| Error::inference("a thread panicked"))?);
        }
        Ok::<_, Error>(results)
    })?;
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
