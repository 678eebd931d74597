//! How verdicts become a score.

use gridstep_judge::{Part, Points, Report, Status};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scheme {
    pub points: Points,
    pub credit: Credit,
}

/// What a part that fails can still earn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Credit {
    #[default]
    Whole,
    OwnCode,
    Proportional,
}

impl Scheme {
    /// What a part earns, in hundredths. `None` for one that is given no points.
    pub fn earned(&self, part: &Part) -> Option<u32> {
        let worth = self.points.of(&part.name)?;
        let (passed, all) = (part.kinds.passed as u128, part.kinds.all as u128);
        Some(match (part.status, self.credit) {
            (Status::Pass, _) => worth,
            (Status::Missing { .. }, _) | (_, Credit::Whole) => 0,
            // A part that fails by its warnings alone has no failing kind, and still fails.
            _ if passed == all => worth * u32::from(part.cause.is_some() && all > 0),
            (_, Credit::OwnCode) => 0,
            (_, Credit::Proportional) => (u128::from(worth) * passed.min(all) / all.max(1)) as u32,
        })
    }

    /// What a report earns in all, in hundredths. `None` where there are no points.
    pub fn score(&self, report: &Report) -> Option<u32> {
        let earned = report.parts.iter().filter_map(|part| self.earned(part));
        (!self.points.is_empty()).then(|| earned.fold(0, u32::saturating_add))
    }
}

impl Credit {
    pub const ALL: [Credit; 3] = [Credit::Whole, Credit::OwnCode, Credit::Proportional];

    /// Its name on the command line. It never changes.
    pub fn id(self) -> &'static str {
        ["whole", "own-code", "proportional"][self as usize]
    }

    pub fn from_id(id: &str) -> Option<Credit> {
        Credit::ALL.into_iter().find(|credit| credit.id() == id)
    }

    pub fn about(self) -> &'static str {
        match self {
            Credit::Whole => "A part earns all its points or none.",
            Credit::OwnCode => {
                "A part earns its points if it passes, or fails only because a routine that it calls is wrong."
            }
            Credit::Proportional => {
                "A part earns the share of its kinds of case that its own code gets right."
            }
        }
    }
}
