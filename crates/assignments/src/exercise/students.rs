//! The students' copy. It is written afresh from the values that they may see, so that no comment,
//! which might hold an answer or a case that was set aside, can come with them.

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::{Engine, Exercise};
use crate::toml_file::TomlError;

const TEMPLATE_ADVICE: &str = "
# Add a [solution], with a name and a text, and it fills in the answers that your cases lack.
# A case with hidden = true is kept for marking. Students get neither, and no comment.
";

impl Exercise {
    /// The file with no hidden case, no solution and no comment. Each part says how many of its
    /// cases are `withheld`. It is refused until the exercise is [ready](Exercise::ready).
    pub fn students_copy(&self) -> Result<String, TomlError> {
        self.students_copy_on(Engine::of(self.language()))
    }

    /// As [`Exercise::students_copy`], for a caller that has only the engine of its language.
    pub fn students_copy_on(&self, engine: &Engine) -> Result<String, TomlError> {
        self.ready()?;
        (engine.check_code)(self)?;
        let mut document = self.document();
        for ((part, case), prints) in (engine.prints_for_students)(self) {
            document["part"][part]["case"][case]["prints"] = toml_edit::value(prints);
        }
        let whole = document.into_table().into_inline_table();
        let mut copy = table_without(&whole, &["solution", "part"]);
        let parts = tables(&whole, "part").map(|part| {
            let is_hidden =
                |case: &&InlineTable| case.get("hidden").and_then(Value::as_bool) == Some(true);
            let (hidden, shown): (Vec<_>, Vec<_>) = tables(part, "case").partition(is_hidden);
            let mut copy = table_without(part, &["case"]);
            // With no `code` left to use it, it would only tell of the hidden cases.
            if !shown.iter().any(|case| case.contains_key("code")) {
                copy.remove("support");
            }
            if !hidden.is_empty() {
                let earlier = part.get("withheld").and_then(Value::as_integer);
                copy["withheld"] = toml_edit::value(earlier.unwrap_or(0) + hidden.len() as i64);
            }
            let cases = shown
                .into_iter()
                .map(|case| table_without(case, &["hidden"]));
            copy["case"] = Item::ArrayOfTables(ArrayOfTables::from_iter(cases));
            copy
        });
        copy["part"] = Item::ArrayOfTables(ArrayOfTables::from_iter(parts));
        Ok(DocumentMut::from(copy).to_string())
    }

    /// A students' copy as the start of a new exercise, from which no case has been withheld.
    pub fn as_template(&self) -> String {
        let mut file = self.document();
        let parts = file.get_mut("part").and_then(Item::as_array_of_tables_mut);
        for part in parts.into_iter().flat_map(ArrayOfTables::iter_mut) {
            part.remove("withheld");
        }
        // Code is easier to edit under a heading than between braces.
        for name in ["provide", "starter"] {
            if let Some(item) = file.remove(name) {
                let item = item.into_table().map_or_else(|list| list, Item::Table);
                file[name] =
                    (item.into_array_of_tables()).map_or_else(|one| one, Item::ArrayOfTables);
            }
        }
        file.to_string() + TEMPLATE_ADVICE
    }
}

fn tables<'a>(
    owner: &'a InlineTable,
    name: &str,
) -> impl Iterator<Item = &'a InlineTable> + use<'a> {
    let list = owner.get(name).and_then(Value::as_array);
    list.into_iter()
        .flatten()
        .filter_map(Value::as_inline_table)
}

fn table_without(table: &InlineTable, names: &[&str]) -> Table {
    let kept = table.iter().filter(|(name, _)| !names.contains(name));
    kept.map(|(name, value)| (name, bare(value))).collect()
}

/// A value without the comments in and around it.
fn bare(value: &Value) -> Value {
    match value {
        Value::Array(items) => Value::Array(items.iter().map(bare).collect()),
        Value::InlineTable(table) => Value::InlineTable(
            table
                .iter()
                .map(|(name, value)| (name, bare(value)))
                .collect(),
        ),
        single => {
            let mut single = single.clone();
            single.decor_mut().clear();
            single
        }
    }
}
