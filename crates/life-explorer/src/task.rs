//! Work that has one result, such as reading a file. A task is plain data, so a browser can give it to a worker.

use std::fmt;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Result, anyhow};
use life_core::Cancel;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::job::{self, Handle, Wake};
use crate::remote::{self, Channel};

pub trait Task: Serialize + DeserializeOwned + Send + 'static {
    type Output: Serialize + DeserializeOwned + Send + 'static;

    fn run(self, cancel: &Cancel) -> Result<Self::Output>;

    /// Like `run`, for a task that has outputs to `report` before its last. See [`Running::reporting`].
    fn run_reporting(self, cancel: &Cancel, _report: &mut dyn FnMut(Self::Output)) -> Result<Self::Output> {
        self.run(cancel)
    }

    /// The folders whose files the task may read.
    fn folders(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// The error of work that has panicked, with the panic's message.
#[derive(Debug)]
pub struct Panic(String);

impl fmt::Display for Panic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "failed through a bug: {}", self.0)
    }
}

/// Work under way. Dropping this cancels the work.
pub struct Running<T>(Place<T>);

enum Place<T> {
    Thread { result: Receiver<Result<T>>, cancel: Cancel, job: Option<Handle> },
    Worker(Box<dyn FnMut() -> Option<Result<T>>>),
}

impl<T: Send + 'static> Running<T> {
    /// Runs a task beside the window. `then` turns its output into the result.
    pub fn task<K: Task>(task: K, then: impl FnOnce(K::Output) -> T + Send + 'static, wake: Wake) -> Self {
        if !remote::is_page() {
            return Self::closure(move |cancel| task.run(cancel).map(then), wake);
        }
        let (channel, mut then) = (Channel::run(&task), Some(then));
        Self(Place::Worker(Box::new(move || channel.take().and_then(|output| Some(output.map(then.take()?))))))
    }

    /// Runs a task beside the window. Each output that the task reports is a result too.
    pub fn reporting(task: impl Task<Output = T>, wake: Wake) -> Self
    where
        T: DeserializeOwned,
    {
        if !remote::is_page() {
            return Self::on_thread(move |cancel, report| task.run_reporting(cancel, report), wake);
        }
        let channel = Channel::run(&task);
        Self(Place::Worker(Box::new(move || channel.take())))
    }

    /// Runs a closure, for work that cannot be sent to a browser's worker. In a browser it blocks the page.
    pub fn closure(work: impl FnOnce(&Cancel) -> Result<T> + Send + 'static, wake: Wake) -> Self {
        Self::on_thread(move |cancel, _| work(cancel), wake)
    }

    fn on_thread(work: impl FnOnce(&Cancel, &mut dyn FnMut(T)) -> Result<T> + Send + 'static, wake: Wake) -> Self {
        let (cancel, (sender, result)) = (Cancel::new(), mpsc::channel());
        let flag = cancel.clone();
        let job = job::once("task", move || {
            let send = |result: Result<T>| {
                sender.send(result).ok();
                wake();
            };
            let outcome = job::catch_panic(|| work(&flag, &mut |output| send(Ok(output))));
            send(outcome.unwrap_or_else(|message| Err(anyhow!(Panic(message)))));
        });
        Self(Place::Thread { result, cancel, job: Some(job) })
    }

    /// The result, once there is one.
    pub fn poll(&mut self) -> Option<Result<T>> {
        match &mut self.0 {
            Place::Thread { result, .. } => result.try_recv().ok(),
            Place::Worker(poll) => poll(),
        }
    }

    /// Waits for the end of the work, where the system allows waiting.
    pub fn finish(mut self) {
        if let Place::Thread { job, .. } = &mut self.0 {
            job.take().into_iter().for_each(Handle::join);
        }
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        if let Place::Thread { cancel, .. } = &self.0 {
            cancel.cancel();
        }
    }
}
