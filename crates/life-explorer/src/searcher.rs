//! A soup search beside the window.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use life_core::{Cancel, Census, EngineSettings, Search, SoupSeries};
use web_time::Instant;

use crate::Wake;
use crate::job::{self, Job, Next};

const REPORT_INTERVAL: Duration = Duration::from_millis(500);

/// The census so far, or why there is none.
pub type Report = Result<Arc<Census>, String>;

/// It searches until it is dropped.
pub struct Searcher {
    switch: Sender<bool>,
    is_running: bool,
    report: Arc<Mutex<Report>>,
}

fn lock(report: &Mutex<Report>) -> MutexGuard<'_, Report> {
    report.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Searcher {
    pub fn start(series: SoupSeries, settings: EngineSettings, wake: Wake) -> Self {
        let (switch, inbox) = mpsc::channel();
        let report = Arc::new(Mutex::new(Ok(Arc::new(Census::new(series.clone())))));
        let due = Instant::now();
        job::start(
            "search",
            Sifting { series, settings, search: None, is_running: true, report: report.clone(), due, wake },
            inbox,
        );
        Self { switch, is_running: true, report }
    }

    pub fn is_running(&self) -> bool {
        self.is_running && lock(&self.report).is_ok()
    }

    pub fn set_running(&mut self, is_running: bool) {
        self.is_running = is_running;
        self.switch.send(is_running).ok();
    }

    pub fn report(&self) -> Report {
        lock(&self.report).clone()
    }
}

struct Sifting {
    series: SoupSeries,
    settings: EngineSettings,
    search: Option<Search>,
    is_running: bool,
    report: Arc<Mutex<Report>>,
    due: Instant,
    wake: Wake,
}

impl Sifting {
    fn publish(&mut self, report: Report) {
        *lock(&self.report) = report;
        self.due = Instant::now() + REPORT_INTERVAL;
        (self.wake)();
    }
}

impl Job for Sifting {
    type Message = bool;

    fn turn(&mut self, switches: &mut dyn Iterator<Item = bool>, longest: Duration) -> Next {
        self.is_running = switches.last().unwrap_or(self.is_running);
        let mut search =
            match self.search.take().map_or_else(|| Search::new(self.series.clone(), 0..1 << 53, self.settings), Ok) {
                Ok(search) => search,
                Err(error) => {
                    self.publish(Err(error.to_string()));
                    return Next::Never;
                }
            };
        if self.is_running {
            search.work(longest.min(REPORT_INTERVAL / 4), &Cancel::new());
        }
        if !self.is_running || Instant::now() >= self.due {
            self.publish(Ok(Arc::new(search.census().clone())));
        }
        self.search = Some(search);
        if self.is_running { Next::NOW } else { Next::OnMessage }
    }
}
