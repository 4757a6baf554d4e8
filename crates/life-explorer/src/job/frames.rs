//! Runs all jobs on the single thread of a browser's page or worker, between its events.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use web_time::Instant;

use super::turns::{Job, Next};

/// Runs one turn of a job if it is due or has a message, and returns when it wants the next turn. `None` if no turn was
/// run. The arguments are whether the job is due, and the turn's time limit.
type Turn = Box<dyn FnMut(bool, Duration) -> Option<Next>>;

struct Waiting {
    turn: Turn,
    due: Option<Instant>,
}

thread_local! {
    static JOBS: RefCell<VecDeque<Waiting>> = RefCell::default();
}

pub struct Handle;

impl Handle {
    /// Does nothing, because a browser's page cannot block.
    pub fn join(self) {}
}

pub fn start<J: Job>(_name: &str, mut job: J, inbox: Receiver<J::Message>) -> Handle {
    let mut is_new = true;
    let turn = move |is_due: bool, longest: Duration| {
        let first = inbox.try_recv();
        match first {
            Err(TryRecvError::Disconnected) if !is_new => Some(Next::Never),
            Err(TryRecvError::Empty) if !is_due => None,
            _ => {
                is_new = false;
                Some(job.turn(&mut first.into_iter().chain(inbox.try_iter()), longest))
            }
        }
    };
    JOBS.with_borrow_mut(|jobs| jobs.push_back(Waiting { turn: Box::new(turn), due: Some(Instant::now()) }));
    Handle
}

/// Lets the jobs take turns for about `budget`, though one turn may last `longest`. Returns how soon this should be called again, if at all.
pub fn take_turns(budget: Duration, longest: Duration) -> Option<Duration> {
    let began = Instant::now();
    let mut passed = 0;
    // A job may start others, so it is out of the queue during its turn.
    while passed < JOBS.with_borrow(VecDeque::len) {
        if began.elapsed() >= budget {
            return Some(Duration::ZERO);
        }
        let mut job = JOBS.with_borrow_mut(VecDeque::pop_front)?;
        let next = (job.turn)(job.due.is_some_and(|due| due <= Instant::now()), longest);
        passed = if next.is_some() { 0 } else { passed + 1 };
        match next {
            Some(Next::Never) => continue,
            Some(Next::After(rest)) => job.due = Instant::now().checked_add(rest),
            Some(Next::OnMessage) => job.due = None,
            None => {}
        }
        JOBS.with_borrow_mut(|jobs| jobs.push_back(job));
    }
    let soonest = JOBS.with_borrow(|jobs| jobs.iter().filter_map(|job| job.due).min())?;
    Some(soonest.saturating_duration_since(Instant::now()))
}
