//! Where the soups of a search run: on this process's threads, or in a browser in a worker for each core.

use std::time::Duration;

use anyhow::Result;
use life_core::{Cancel, Census, EngineSettings, Search, SoupSeries};

use crate::job::Next;
use crate::remote::{self, Channel};

pub enum Soups {
    Threads(Box<Search>),
    /// Each worker with its latest census.
    Workers(Vec<(Channel, Option<Census>)>),
}

impl Soups {
    pub fn start(series: &SoupSeries, first: u64, settings: EngineSettings) -> Result<Self> {
        /// Workers cannot share out soups while running, so each gets its own range, too large ever to be finished.
        const SOUPS_OF_A_WORKER: u64 = 1_000_000_000;
        if !remote::is_page() {
            return Ok(Self::Threads(Box::new(Search::new(series.clone(), first..1 << 53, settings)?)));
        }
        let settings = settings.with_max_memory(settings.max_memory() / remote::cores());
        let starts = (first..).step_by(SOUPS_OF_A_WORKER as usize).take(remote::cores());
        Ok(Self::Workers(
            starts
                .map(|start| (Channel::search(series.clone(), start..start + SOUPS_OF_A_WORKER, settings), None))
                .collect(),
        ))
    }

    /// Runs soups, or collects the workers' results. Returns when to call this again, which is `OnMessage` once every
    /// soup is done.
    pub fn work(&mut self, slice: Duration, cancel: &Cancel) -> Result<Next> {
        match self {
            Self::Threads(search) => Ok(if search.work(slice, cancel) { Next::OnMessage } else { Next::NOW }),
            Self::Workers(workers) => {
                for (channel, latest) in workers {
                    while let Some(census) = channel.take() {
                        *latest = Some(census?);
                    }
                }
                Ok(Next::After(super::REPORT_INTERVAL / 4))
            }
        }
    }

    pub fn censuses(&mut self) -> Vec<Census> {
        match self {
            Self::Threads(search) => vec![search.census().clone()],
            Self::Workers(workers) => workers.iter().filter_map(|(_, latest)| latest.clone()).collect(),
        }
    }
}
