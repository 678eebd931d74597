//! TOML's values with their places, and the errors for a wrong name or type.

use std::ops::{Range, RangeInclusive};

use gridstep_text::{grouped, quote};
use toml::de::{DeTable, DeValue};

use super::TomlError;

pub type Read<T> = Result<T, TomlError>;

/// A value in the file, under the name that it was given.
#[derive(Clone)]
pub struct Field<'a> {
    pub file: &'a str,
    pub name: &'a str,
    pub name_range: Range<usize>,
    pub value: &'a DeValue<'a>,
    pub range: Range<usize>,
}

/// A table's fields, in the order of the file.
pub struct Table<'a> {
    pub whole: Field<'a>,
    pub fields: Vec<Field<'a>>,
}

impl<'a> Field<'a> {
    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> TomlError {
        TomlError::new(self.file, self.range.clone(), message, help)
    }

    pub fn name_error(&self, message: impl Into<String>, help: impl Into<String>) -> TomlError {
        TomlError::new(self.file, self.name_range.clone(), message, help)
    }

    /// The value is not of the type, or among the values, that `wanted` names.
    pub fn wrong(&self, wanted: &str) -> TomlError {
        let found = match self.value {
            DeValue::Table(_) => "a table".into(),
            DeValue::Array(_) => "a list".into(),
            _ => quote(self.source()),
        };
        let message = format!("{} cannot be {found}", quote(self.name));
        self.error(message, format!("write {wanted}"))
    }

    /// The value as it is written.
    pub fn source(&self) -> &'a str {
        self.file.get(self.range.clone()).unwrap_or_default()
    }

    pub fn text(&self, most_bytes: usize) -> Read<&'a str> {
        let text = (self.value.as_str()).ok_or_else(|| self.wrong("text in quotes"))?;
        self.within(text.len(), most_bytes, "bytes")?;
        Ok(text)
    }

    /// A name or a title: one line that is not empty.
    pub fn line(&self, most_bytes: usize) -> Read<&'a str> {
        let text = self.text(most_bytes)?.trim();
        match text.is_empty() || text.contains(char::is_control) {
            true => Err(self.wrong("one line of text")),
            false => Ok(text),
        }
    }

    pub fn flag(&self) -> Read<bool> {
        (self.value.as_bool()).ok_or_else(|| self.wrong("true or false, without quotes"))
    }

    pub fn integer(&self, allowed: RangeInclusive<i64>) -> Read<i64> {
        let digits = self.value.as_integer();
        let number = digits.and_then(|own| i64::from_str_radix(own.as_str(), own.radix()).ok());
        number.filter(|own| allowed.contains(own)).ok_or_else(|| {
            let (least, most) = allowed.into_inner();
            self.wrong(&format!(
                "a whole number from {least} to {most}, without quotes"
            ))
        })
    }

    /// `wanted` shows how such a list is written.
    pub fn list(&self, most: usize, wanted: &str) -> Read<Vec<Field<'a>>> {
        let items = self.value.as_array().ok_or_else(|| self.wrong(wanted))?;
        self.within(items.len(), most, "items")?;
        let item = |item: &'a toml::Spanned<DeValue<'a>>| Field {
            value: item.get_ref(),
            range: item.span(),
            ..self.clone()
        };
        Ok(items.iter().map(item).collect())
    }

    /// `wanted` shows how such a table is written.
    pub fn table(&self, wanted: &str) -> Read<Table<'a>> {
        let table: &'a DeTable<'a> = self.value.as_table().ok_or_else(|| self.wrong(wanted))?;
        let mut fields = Vec::from_iter(table.iter().map(|(name, value)| Field {
            file: self.file,
            name: name.get_ref(),
            name_range: name.span(),
            value: value.get_ref(),
            range: value.span(),
        }));
        fields.sort_by_key(|field| field.name_range.start);
        Ok(Table {
            whole: self.clone(),
            fields,
        })
    }

    pub fn within(&self, count: usize, most: usize, things: &str) -> Read<()> {
        if count <= most {
            return Ok(());
        }
        let [count, most] = [count, most].map(|number| grouped(number as u64));
        let message = format!(
            "{} has {count} {things}, and the limit is {most}",
            quote(self.name)
        );
        Err(self.error(message, "make it smaller"))
    }
}

impl<'a> Table<'a> {
    /// Refuses any field but these. `owner` is what the table is: "a case in C".
    pub fn allow(&self, owner: &str, names: &[&str]) -> Read<()> {
        match self
            .fields
            .iter()
            .find(|field| !names.contains(&field.name))
        {
            None => Ok(()),
            Some(field) => Err(field.name_error(
                format!("{owner} has no field {}", quote(field.name)),
                format!(
                    "check its spelling and the heading above it: the fields are {}",
                    names.join(", ")
                ),
            )),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Field<'a>) -> Read<T>,
    ) -> Read<Option<T>> {
        self.get(name).map(read).transpose()
    }

    pub fn required(&self, name: &str, example: &str) -> Read<&Field<'a>> {
        self.get(name).ok_or_else(|| {
            let help = format!("add `{name} = {example}`");
            self.whole.error(format!("`{name}` is missing"), help)
        })
    }
}
