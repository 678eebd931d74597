//! How verdicts become a score.

use gridstep_judge::{Kinds, Part, Points, Report, Shortfall, Status};
use gridstep_text::{counted, sentence};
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
    Whole,
    #[default]
    OwnCode,
    Proportional,
}

/// What one part earns out of what it is worth, in hundredths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Award {
    pub earned: u32,
    pub worth: u32,
    /// Why, as a sentence.
    pub reason: String,
}

impl Scheme {
    /// `None` for a part that is given no points.
    pub fn award(&self, part: &Part) -> Option<Award> {
        Some(Award {
            earned: self.earned(part)?,
            worth: self.points.of(&part.name)?,
            reason: self.reason(part),
        })
    }

    fn reason(&self, part: &Part) -> String {
        let Kinds { passed, all } = part.kinds;
        let share = format!("{passed} of {} of case", counted(all, "kind"));
        match (part.status, &part.cause, self.credit) {
            (Status::Pass, ..) => "It passes.".into(),
            (Status::Missing { .. }, ..) => sentence(&part.summary()),
            _ if part.shortfall == Shortfall::BreaksRule => {
                "It breaks a rule of the exercise, so no case earns points.".into()
            }
            (_, Some(cause), Credit::Whole) => {
                format!("It fails because of {cause}, and only a part that passes earns points.")
            }
            (_, Some(cause), _) if passed == 0 => {
                format!("It depends on {cause}, and its own code could not be shown to be right.")
            }
            (_, Some(cause), _) if passed == all => {
                format!("Its own code is right. It fails only because of {cause}.")
            }
            (_, Some(cause), _) => {
                format!("Apart from {cause}, its own code passes only {share}.")
            }
            _ if part.shortfall == Shortfall::NotJudged => "It could not be judged.".into(),
            (_, None, Credit::Proportional) if passed < all => format!("It passes {share}."),
            (_, None, _) => "It fails by its own code.".into(),
        }
    }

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

    /// What a report earns in all, in hundredths. `None` where there are no points, or it needs a person.
    pub fn score(&self, report: &Report) -> Option<u32> {
        let earned = report.parts.iter().filter_map(|part| self.earned(part));
        (!self.points.is_empty() && !report.needs_person)
            .then(|| earned.fold(0, u32::saturating_add))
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
