//! What each part is worth.

use std::fmt;

use gridstep_text::quote;
use serde::{Deserialize, Serialize};

/// Points are kept in hundredths, so sums are exact.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Points(Vec<(String, u32)>);

/// It displays as whole sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PointsError {
    NotAPair { found: String },
    UnknownPart { found: String, names: Vec<String> },
    NotANumber { found: String, part: String },
}

/// The most that one part may be worth.
const MAX_POINTS: u32 = 100_000;

impl Points {
    /// Reads `SAFE_MOVE=20, APPLY_MOVE=32.5, game=10`. Each name must be one of `names`.
    pub fn parse(text: &str, names: &[String]) -> Result<Points, PointsError> {
        let mut points = Points::default();
        let items = text.split([',', ';', '\n']).map(str::trim);
        for item in items.filter(|item| !item.is_empty()) {
            let not_a_pair = || PointsError::NotAPair { found: item.into() };
            let (name, value) = item.split_once('=').ok_or_else(not_a_pair)?;
            points.set(name.trim(), value, names)?;
        }
        Ok(points)
    }

    /// Gives a part a value such as `2.5`. An empty value takes its points away.
    pub fn set(&mut self, name: &str, value: &str, names: &[String]) -> Result<(), PointsError> {
        let Some(part) = names
            .iter()
            .find(|own| own.eq_ignore_ascii_case(name))
            .cloned()
        else {
            let found = name.into();
            return Err(PointsError::UnknownPart {
                found,
                names: names.to_vec(),
            });
        };
        let value = value.trim();
        let parsed = Points::read(value, &part)?;
        self.0.retain(|(own, _)| *own != part);
        if !value.is_empty() {
            self.0.push((part, parsed));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What a part is worth, in hundredths.
    pub fn of(&self, name: &str) -> Option<u32> {
        self.0
            .iter()
            .find(|(own, _)| *own == name)
            .map(|&(_, points)| points)
    }

    /// What all the parts are worth together, in hundredths.
    pub fn total(&self) -> u32 {
        self.0
            .iter()
            .map(|&(_, points)| points)
            .fold(0, u32::saturating_add)
    }

    /// Reads a number such as `2.5` as hundredths. `what` names it in the error.
    pub fn read(text: &str, what: &str) -> Result<u32, PointsError> {
        hundredths(text.trim()).ok_or_else(|| PointsError::NotANumber {
            found: text.trim().into(),
            part: what.into(),
        })
    }

    /// Writes hundredths with no more decimals than they need.
    pub fn show(hundredths: u32) -> String {
        let text = format!("{}.{:02}", hundredths / 100, hundredths % 100);
        text.trim_end_matches('0').trim_end_matches('.').into()
    }
}

/// Takes each part's name, and what it is worth in hundredths.
impl FromIterator<(String, u32)> for Points {
    fn from_iter<I: IntoIterator<Item = (String, u32)>>(parts: I) -> Points {
        Points(Vec::from_iter(parts))
    }
}

impl fmt::Display for PointsError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PointsError::NotAPair { found } => {
                write!(
                    f,
                    "Found {}, expected a pair such as `game=10`.",
                    quote(found)
                )
            }
            PointsError::UnknownPart { found, names } => {
                let (found, names) = (quote(found), names.join(", "));
                write!(f, "There is no routine {found}. The names are {names}.")
            }
            PointsError::NotANumber { found, part } => write!(
                f,
                "Found {} for {part}, expected a number from 0 to {MAX_POINTS} with at most two decimals.",
                quote(found)
            ),
        }
    }
}

impl std::error::Error for PointsError {}

fn hundredths(text: &str) -> Option<u32> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let digits = format!("{whole}{decimals:0<2}");
    let is_plain =
        text != "." && decimals.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits
        .parse()
        .ok()
        .filter(|&value| is_plain && value <= MAX_POINTS * 100)
}
