//! A thread for each job.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use life_core::STACK_BYTES;

use super::turns::{Job, Next};

pub struct Handle(JoinHandle<()>);

impl Handle {
    /// Waits until the job has ended.
    pub fn join(self) {
        self.0.join().ok();
    }
}

pub fn start<J: Job>(name: &str, mut job: J, inbox: Receiver<J::Message>) -> Handle {
    let run = move || {
        let mut first = None;
        loop {
            let received = match job.turn(&mut first.into_iter().chain(inbox.try_iter()), Duration::MAX) {
                Next::After(rest) => inbox.recv_timeout(rest),
                Next::OnMessage => inbox.recv().map_err(|_| RecvTimeoutError::Disconnected),
                Next::Never => return,
            };
            if matches!(received, Err(RecvTimeoutError::Disconnected)) {
                return;
            }
            first = received.ok();
        }
    };
    Handle(Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(run).expect("a thread can be started"))
}
