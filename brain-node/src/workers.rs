//! The threads on which one store's calls run.
//!
//! libuv's pool will not do. It has four threads, and a call that waits for a JavaScript embedder
//! holds one: four such calls would starve the file reads and DNS lookups that they wait for.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const MOST_THREADS: usize = 8;
const IDLE_LIFE: Duration = Duration::from_secs(10);

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    threads: usize,
    idle: usize,
}

/// Starts threads as jobs need them, and lets idle ones end.
#[derive(Default)]
pub(crate) struct Workers {
    queue: Mutex<Queue>,
    job_added: Condvar,
}

impl Workers {
    pub(crate) fn run(
        self: &Arc<Self>,
        job: impl FnOnce() + Send + 'static,
    ) -> std::io::Result<()> {
        let mut queue = self.queue();
        if queue.jobs.len() >= queue.idle && queue.threads < MOST_THREADS {
            let workers = Arc::clone(self);
            match std::thread::Builder::new().name("brain".into()).spawn(move || workers.work()) {
                Ok(_) => queue.threads += 1,
                Err(refused) if queue.threads == 0 => return Err(refused),
                Err(_) => {}
            }
        }
        queue.jobs.push_back(Box::new(job));
        drop(queue);
        self.job_added.notify_one();
        Ok(())
    }

    fn work(&self) {
        loop {
            let mut queue = self.queue();
            queue.idle += 1;
            (queue, _) = (self.job_added)
                .wait_timeout_while(queue, IDLE_LIFE, |queue| queue.jobs.is_empty())
                .unwrap_or_else(PoisonError::into_inner);
            queue.idle -= 1;
            let Some(job) = queue.jobs.pop_front() else {
                queue.threads -= 1;
                return;
            };
            drop(queue);
            job();
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
