//! A file's bytes in JSON: as `{"text": …}` where they are plain UTF-8, and else as `{"base64": …}`.

use std::borrow::Cow;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Contents<'a> {
    Text(Cow<'a, str>),
    Base64(#[serde(borrow)] Cow<'a, str>),
}

pub fn serialize<S: Serializer>(bytes: &Option<Arc<[u8]>>, to: S) -> Result<S::Ok, S::Error> {
    // JSON takes six bytes for each of these.
    let is_odd = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace();
    let contents = bytes.as_deref().map(|bytes| match str::from_utf8(bytes) {
        Ok(text) if !text.contains(is_odd) => Contents::Text(text.into()),
        _ => Contents::Base64(BASE64_STANDARD.encode(bytes).into()),
    });
    contents.serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Arc<[u8]>>, D::Error> {
    let bytes = Option::deserialize(from)?.map(|contents| match contents {
        Contents::Text(text) => Ok(text.as_bytes().into()),
        Contents::Base64(text) => BASE64_STANDARD.decode(&*text).map(Arc::from),
    });
    bytes.transpose().map_err(Error::custom)
}
