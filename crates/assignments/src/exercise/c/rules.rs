//! What a C program uses, and whether it recurses.

use std::collections::BTreeSet;

use gridstep_c::{Definition, words_in};
use gridstep_judge::names::is_header;
use gridstep_judge::slices::pause;

use super::CSubject;
use super::driver::Driver;
use crate::exercise::constraints::Use;
use crate::exercise::part::{OwnCase, OwnPart};

impl CSubject<'_> {
    /// What a part answers for, and the share of that which its cases can reach. Where each case has
    /// `code`, both are only the functions that those lead to, so another part's loop is no fault.
    pub(super) async fn written_and_reached(&self, part: &OwnPart) -> [Vec<Use>; 2] {
        let (mut names, mut words) = (BTreeSet::new(), BTreeSet::new());
        for case in &part.cases {
            match Driver::new(part, case) {
                Some(driver) => {
                    names.extend(self.driven(&driver).names_used());
                    words.extend(driver.words());
                }
                None => _ = names.insert("main".to_owned()),
            }
            pause().await;
        }
        let outline = self.outline();
        let mut reached = outline.reached_from(names.iter().map(String::as_str));
        let mut macros = outline.macros_reached_from(words.iter().map(String::as_str));
        if !reached.iter().all(|own| self.is_own(own)) {
            macros.extend(self.macros_in_provided_files());
        }
        reached.extend(&macros);
        let written = match names.contains("main") {
            true => Vec::from_iter(outline.definitions.iter().chain(macros)),
            false => reached.clone(),
        };
        [self.uses_in(written), self.uses_in(reached)]
    }

    fn uses_in(&self, mut definitions: Vec<&Definition>) -> Vec<Use> {
        definitions.retain(|own| self.is_own(own));
        let is_replaced =
            |name| (self.outline().replaced(name)).is_some_and(|own| self.is_own(own));
        let all = definitions.iter().flat_map(|own| &own.uses);
        let mut all = Vec::from_iter(all.filter(|(name, _)| !is_replaced(name)));
        all.sort_by_key(|(_, place)| **place);
        Vec::from_iter(all.into_iter().map(|(name, &place)| Use {
            names: vec![name.clone()],
            place: Some(place),
        }))
    }

    /// The student's macros that the provided files write out.
    pub(super) fn macros_in_provided_files(&self) -> Vec<&Definition> {
        let provided = &self.exercise.makeup().provided;
        let words = BTreeSet::from_iter(provided.iter().flat_map(|file| words_in(&file.text)));
        let is_included = |own: &Definition| {
            let name = &self.build.code().files[own.place.file].name;
            is_header(name) || provided.iter().any(|file| file.text.contains(name))
        };
        let mut macros = (self.outline()).macros_reached_from(words.iter().map(String::as_str));
        macros.retain(|own| self.is_own(own) && is_included(own));
        macros
    }

    /// Whether a function calls itself in a case.
    pub(super) async fn calls_itself(
        &mut self,
        part: &OwnPart,
        case: &OwnCase,
        function: &str,
    ) -> bool {
        pause().await;
        self.prepare(Driver::new(part, case).as_ref()).is_ok() && {
            let setup = self.setup(case, None);
            (self
                .harness
                .recurses(setup, &case.input, function, part.limit))
            .await
        }
    }

    pub(super) fn is_own(&self, definition: &Definition) -> bool {
        (self.exercise.makeup()).is_own(self.build.code(), definition.place.file)
    }
}
