//! What each routine is worth.

use gridstep_grid::quote;

use super::sheet::columns;
use crate::check::{Report, Status, Verdict};

/// A routine earns all its points or none. They are kept in hundredths, so sums are exact.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Points(Vec<(&'static str, u32)>);

const MOST: u32 = 100_000;

impl Points {
    /// Reads `SAFE_MOVE=20, APPLY_MOVE=32.5, game=10`. An error is a sentence.
    pub fn parse(text: &str) -> Result<Points, String> {
        let mut points = Points::default();
        for item in text
            .split([',', ';', '\n'])
            .filter(|item| !item.trim().is_empty())
        {
            let (name, value) = (item.split_once('=')).ok_or_else(|| {
                format!(
                    "Found {}, expected a pair such as `game=10`.",
                    quote(item.trim())
                )
            })?;
            points.set(name.trim(), value)?;
        }
        Ok(points)
    }

    /// Gives a routine a value such as `2.5`, or takes it away for an empty one.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let names = columns();
        let name = (names.iter().find(|own| own.eq_ignore_ascii_case(name))).ok_or_else(|| {
            format!(
                "There is no routine {}. The names are {}.",
                quote(name),
                names.join(", ")
            )
        })?;
        let value = value.trim();
        let parsed = hundredths(value).ok_or_else(|| {
            format!("Found {} for {name}, expected a number from 0 to {MOST} with at most two decimals.", quote(value))
        })?;
        self.0.retain(|(own, _)| own != name);
        if !value.is_empty() {
            self.0.push((name, parsed));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What a routine is worth, in hundredths.
    pub fn of(&self, name: &str) -> Option<u32> {
        self.0
            .iter()
            .find(|(own, _)| *own == name)
            .map(|&(_, points)| points)
    }

    /// What a verdict earns, in hundredths. `None` for a routine that is given no points.
    pub fn earned(&self, verdict: &Verdict) -> Option<u32> {
        Some(self.of(verdict.name)? * u32::from(verdict.status == Status::Pass))
    }

    /// What a report earns in all, in hundredths.
    pub fn score(&self, report: &Report) -> u32 {
        report
            .routines
            .iter()
            .filter_map(|verdict| self.earned(verdict))
            .sum()
    }

    /// Writes hundredths with no more decimals than they need.
    pub fn show(hundredths: u32) -> String {
        let text = format!("{}.{:02}", hundredths / 100, hundredths % 100);
        text.trim_end_matches('0').trim_end_matches('.').into()
    }
}

fn hundredths(text: &str) -> Option<u32> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let digits = format!("{whole}{decimals:0<2}");
    let is_plain =
        text != "." && decimals.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits
        .parse()
        .ok()
        .filter(|&value| is_plain && value <= MOST * 100)
}
