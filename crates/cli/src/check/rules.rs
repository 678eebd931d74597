//! The flags that decide a mark, which `gridstep check` takes and an autograder passes on to it.

use clap::Args;
use clap::builder::PossibleValuesParser;
use gridstep_judge::{Options, Points};
use gridstep_marking::{Coursework, Credit, Scheme};

use crate::CommandError;

#[derive(Args)]
pub struct Rules {
    /// Make a routine with a warning fail
    #[arg(long)]
    strict: bool,
    /// The edition of the textbook to follow
    #[arg(long, default_value_t = 3, value_name = "2|3", value_parser = clap::value_parser!(u8).range(2..=3))]
    edition: u8,
    /// Make other boards, lists and register garbage, from this number
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u32,
    /// What each routine or part is worth [default: the exercise's points]
    #[arg(long, value_name = "NAME=N,…")]
    points: Option<String>,
    /// What a part that fails can still earn: nothing; all, if only a routine that it calls is
    /// wrong; or, besides that, the share of its kinds of case that pass
    #[arg(long, value_name = "RULE", default_value = Credit::default().id(), value_parser = Credit::ALL.map(Credit::id))]
    credit: String,
}

impl Rules {
    pub fn options(&self) -> Options {
        Options {
            strict: self.strict,
            second_edition: self.edition == 2,
            seed: self.seed,
        }
    }

    /// The flags that give these rules again.
    pub fn flags(&self) -> Vec<String> {
        let Rules {
            strict,
            edition,
            seed,
            points,
            credit,
        } = self;
        let mut flags = vec![
            format!("--edition={edition}"),
            format!("--seed={seed}"),
            format!("--credit={credit}"),
        ];
        flags.extend(points.iter().map(|points| format!("--points={points}")));
        flags.extend(strict.then(|| "--strict".into()));
        flags
    }

    /// Points can be given to any part that one of the assignments has a column for.
    pub fn scheme(&self, choices: &[Coursework]) -> Result<Scheme, CommandError> {
        let mut names = Vec::new();
        for name in choices.iter().flat_map(Coursework::sheet_columns) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let text = self.points.as_deref().unwrap_or_default();
        let points = Points::parse(text, &names).map_err(|error| {
            CommandError::Usage(format!(
                "error: invalid value '{text}' for '--points <NAME=N,…>': {error}"
            ))
        })?;
        let points = match self.points {
            None => choices[0].points(),
            Some(_) => points,
        };
        let credit = Credit::from_id(&self.credit).unwrap_or_default();
        Ok(Scheme { points, credit })
    }
}

pub fn assignment_ids() -> PossibleValuesParser {
    let assignments = gridstep_assignments::built_in().into_iter();
    PossibleValuesParser::new(assignments.map(|one| one.name().id))
}
