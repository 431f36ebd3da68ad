//! An incomplete method as a contender. It can show that there is no cover, or pass covers on, but it
//! can never complete a list or a count of some covers.

use super::listing::CoversMet;
use super::roster::Roster;
use super::tree::announce;
use crate::cover::auto;
use crate::cover::engines::probe::{Finding, Probe};
use crate::cover::engines::{Kind, Method};
use crate::cover::model::Matrix;
use crate::runtime::race::{Contender, Status, Turn};
use crate::runtime::{Meter, Settings, Sink};

pub(crate) struct Probing<'a> {
    matrix: &'a Matrix,
    method: &'static Method,
    settings: &'a Settings,
    /// It is set up in the first turn.
    probe: Option<Box<dyn Probe>>,
    met: CoversMet,
    /// The job wants no more covers than this.
    most: u64,
}

impl<'a> Probing<'a> {
    pub fn new(roster: &Roster<'a>, method: &'static Method, most: u64) -> Self {
        let Roster { matrix, settings, .. } = *roster;
        Self { matrix, method, settings, probe: None, met: CoversMet::default(), most }
    }

    fn search(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<[u32]>) -> Status {
        let end = meter.work.saturating_add(work);
        announce(self.method, self.matrix, self.settings, meter);
        if self.probe.is_none() {
            let (Kind::Finder(open) | Kind::Refuter(open)) = self.method.kind else {
                unreachable!("only an incomplete method probes")
            };
            self.probe = open(self.matrix, meter).ok();
        }
        let Some(probe) = &mut self.probe else { return Status::Unfinished };
        // The job must remember every cover that a probe passes on.
        let most_options = self.settings.shortened(auto::OPTIONS_BEFORE_RIVAL_GOES_ALONE);
        while !self.met.exceed(most_options) {
            let options = match probe.advance(end, meter) {
                Finding::Cover(options) => options,
                Finding::Paused => return Status::Unfinished,
                Finding::NoCover => return Status::Finished,
                Finding::GaveUp => break,
            };
            self.met.add(&options);
            let flow = sink(&options);
            // The turn ends whenever it has passed on as many covers as the job wants.
            if flow.is_break() || self.met.covers.is_multiple_of(self.most) {
                return Status::Unfinished;
            }
        }
        Status::Withdrawn
    }
}

impl Contender for Probing<'_> {
    type Solution = [u32];

    fn engine(&self) -> &'static str {
        self.method.name
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<[u32]>) -> Turn {
        Turn::measured(meter, |meter| self.search(work, meter, sink))
    }
}
