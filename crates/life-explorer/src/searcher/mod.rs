//! Soup searches beside the window. Each keeps its census in a search file, so that it outlasts the window.

mod soups;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use life_core::{Cancel, Census, EngineSettings, SoupSeries};
use web_time::{Instant, SystemTime};

use self::soups::Soups;
use crate::job::{self, Handle, Job, Next, Wake};
use life_host::census_file;
use life_host::store::store;

pub(crate) const REPORT_INTERVAL: Duration = Duration::from_millis(500);
const SAVE_INTERVAL: Duration = Duration::from_secs(3);

/// Every search that the user has started and not deleted. At most one runs.
#[derive(Default)]
pub struct Searches {
    /// The folder of the search files. `None` if searches are not saved.
    folder: Option<PathBuf>,
    /// The oldest first.
    all: Vec<Searcher>,
    shown: usize,
}

impl Searches {
    /// Reads the searches under a data folder. A file that cannot be read is left as it is, and named in `errors`.
    pub fn restore(data_folder: &Path, errors: &mut Vec<String>) -> Self {
        let folder = data_folder.join("searches");
        let mut paths = store().list(&folder);
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        paths.sort();
        let mut all = Vec::new();
        for path in paths {
            match census_file::read(&path) {
                Ok(census) => all.push(Searcher::new(census, Some(path))),
                Err(error) => errors.push(format!("A saved search could not be read: {error:#}")),
            }
        }
        Self { folder: Some(folder), shown: all.len().saturating_sub(1), all }
    }

    pub fn reports(&self) -> impl Iterator<Item = Report> {
        self.all.iter().map(Searcher::report)
    }

    pub fn shown(&self) -> Option<Report> {
        self.all.get(self.shown).map(Searcher::report)
    }

    /// Stops the search on show, and shows the one at `index` in [`reports`](Self::reports).
    pub fn show(&mut self, index: usize) {
        self.stop();
        self.shown = index;
    }

    /// Resumes the search of `series`, or starts one if there is none. The other searches keep their results.
    pub fn run(&mut self, series: SoupSeries, settings: EngineSettings, wake: Wake) {
        self.stop();
        let was_refused = |report: Report| report.error.is_some() && report.census.soups() == 0;
        self.all.retain(|searcher| !was_refused(searcher.report()));
        let known = self.reports().position(|report| report.census.series == series);
        self.shown = known.unwrap_or(self.all.len());
        if known.is_none() {
            let milliseconds = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
            let path = self.folder.as_ref().map(|folder| folder.join(format!("{milliseconds}.json")));
            self.all.push(Searcher::new(Census::new(series), path));
        }
        self.all[self.shown].run(settings, wake);
    }

    pub fn stop(&mut self) {
        if let Some(searcher) = self.all.get(self.shown) {
            searcher.send(Order::Stop);
            searcher.interrupt.cancel();
        }
    }

    /// Deletes the search on show, with its file.
    pub fn delete_shown(&mut self) -> Result<()> {
        if self.shown < self.all.len() {
            // Dropping the searcher waits for its last save.
            let path = self.all.remove(self.shown).path.clone();
            self.shown = self.all.len().saturating_sub(1);
            if let Some(path) = path.filter(|path| store().has(path)) {
                store().remove(&path)?;
            }
        }
        Ok(())
    }
}

/// How far a search has got.
#[derive(Clone)]
pub struct Report {
    pub census: Arc<Census>,
    pub is_running: bool,
    /// Why the search cannot run, or cannot be saved.
    pub error: Option<String>,
}

fn lock(report: &Mutex<Report>) -> MutexGuard<'_, Report> {
    report.lock().unwrap_or_else(PoisonError::into_inner)
}

enum Order {
    Run(EngineSettings, Cancel),
    Stop,
}

/// One search, as the window holds it.
struct Searcher {
    path: Option<PathBuf>,
    report: Arc<Mutex<Report>>,
    /// `None` until the search is first run.
    job: Option<(Sender<Order>, Handle)>,
    /// Breaks off the soup under way, since one soup can take many seconds.
    interrupt: Cancel,
}

impl Searcher {
    fn new(census: Census, path: Option<PathBuf>) -> Self {
        let report = Report { census: Arc::new(census), is_running: false, error: None };
        Self { path, report: Arc::new(Mutex::new(report)), job: None, interrupt: Cancel::new() }
    }

    fn report(&self) -> Report {
        lock(&self.report).clone()
    }

    fn run(&mut self, settings: EngineSettings, wake: Wake) {
        self.job.get_or_insert_with(|| {
            let (orders, inbox) = mpsc::channel();
            let (path, report, now) = (self.path.clone(), self.report.clone(), Instant::now());
            let job = SearchJob {
                running: None,
                interrupt: Cancel::new(),
                path,
                report,
                next_report: now,
                next_save: now,
                wake,
            };
            (orders, job::start("search", job, inbox))
        });
        lock(&self.report).is_running = true;
        self.interrupt = Cancel::new();
        self.send(Order::Run(settings, self.interrupt.clone()));
    }

    fn send(&self, order: Order) {
        if let Some((orders, _)) = &self.job {
            orders.send(order).ok();
        }
    }
}

/// Waits for the last save.
impl Drop for Searcher {
    fn drop(&mut self) {
        if let Some((orders, job)) = self.job.take() {
            drop(orders);
            self.interrupt.cancel();
            job.join();
        }
    }
}

struct SearchJob {
    /// The search under way, and the census of the soups that were run before it started.
    running: Option<(Soups, Arc<Census>)>,
    interrupt: Cancel,
    path: Option<PathBuf>,
    report: Arc<Mutex<Report>>,
    next_report: Instant,
    next_save: Instant,
    wake: Wake,
}

impl SearchJob {
    fn start(&mut self, settings: EngineSettings) {
        let earlier = lock(&self.report).census.clone();
        let first_soup = earlier.ranges.last().map_or(0, |range| range.end);
        match Soups::start(&earlier.series, first_soup, settings) {
            Ok(search) => self.running = Some((search, earlier)),
            Err(error) => lock(&self.report).error = Some(error.to_string()),
        }
    }

    fn stop(&mut self) {
        self.next_save = Instant::now();
        self.publish();
        self.running = None;
    }

    /// Hands the census to the window, and saves it if that is due.
    fn publish(&mut self) {
        let Some((search, earlier)) = &mut self.running else { return };
        let mut census = Census::clone(earlier);
        for part in search.censuses() {
            census.merge(part).expect("each part began after the last earlier soup of its series");
        }
        if let Some(path) = self.path.as_ref().filter(|_| Instant::now() >= self.next_save) {
            let error = save(&census, path).err().map(|error| format!("These results are not being kept: {error:#}"));
            lock(&self.report).error = error;
            self.next_save = Instant::now() + SAVE_INTERVAL;
        }
        lock(&self.report).census = Arc::new(census);
        self.next_report = Instant::now() + REPORT_INTERVAL;
        (self.wake)();
    }
}

fn save(census: &Census, path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), |folder| store().make_folder(folder))?;
    store().save(path, |file| census_file::write(census, file))
}

impl Job for SearchJob {
    type Message = Order;

    fn turn(&mut self, orders: &mut dyn Iterator<Item = Order>, longest: Duration) -> Next {
        if let Some(order) = orders.last() {
            self.stop();
            if let Order::Run(settings, interrupt) = order {
                self.interrupt = interrupt;
                self.start(settings);
            }
            lock(&self.report).is_running = self.running.is_some();
            (self.wake)();
        }
        let Some((search, _)) = &mut self.running else { return Next::OnMessage };
        let outcome = search.work(longest.min(REPORT_INTERVAL / 4), &self.interrupt);
        if !matches!(outcome, Ok(Next::After(_))) {
            self.stop();
            let mut report = lock(&self.report);
            report.is_running = false;
            report.error = outcome.as_ref().err().map(ToString::to_string).or(report.error.take());
            (self.wake)();
        } else if Instant::now() >= self.next_report {
            self.publish();
        }
        outcome.unwrap_or(Next::OnMessage)
    }
}

impl Drop for SearchJob {
    fn drop(&mut self) {
        self.stop();
    }
}
