//! What commands take and give, in any language.

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Nothing,
    Flag(bool),
    Whole(i64),
    Fraction(f64),
    Text(String),
    /// A cell list, a rectangle or colours.
    Numbers(Vec<i64>),
    Texts(Vec<String>),
    /// Several results in Lua, and a tuple in Python.
    Several {
        tuple: Vec<Value>,
    },
}

macro_rules! value_from {
    ($($from:ty => $convert:expr,)*) => {
        $(impl From<$from> for Value {
            fn from(value: $from) -> Self {
                let convert: fn($from) -> Self = $convert;
                convert(value)
            }
        })*
    };
}

value_from! {
    () => |()| Self::Nothing,
    bool => Self::Flag,
    i64 => Self::Whole,
    usize => |number| Self::Whole(number as i64),
    f64 => Self::Fraction,
    String => Self::Text,
    &str => |text| Self::Text(text.into()),
    Vec<i64> => Self::Numbers,
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(values: [T; N]) -> Self {
        Self::Several { tuple: values.map(Into::into).into() }
    }
}

impl Value {
    /// Converts a result to the form that Golly gives Python: 0 and 1 for false and true, and `getclip`'s size and
    /// cells as one list.
    pub fn for_python(self) -> Self {
        match self {
            Self::Flag(flag) => Self::Whole(flag.into()),
            Self::Several { ref tuple }
                if let [Self::Whole(width), Self::Whole(height), Self::Numbers(cells)] = &tuple[..] =>
            {
                Self::Numbers([&[*width, *height], &cells[..]].concat())
            }
            value => value,
        }
    }
}

/// The arguments of one call. As in Lua, a number may be given as a text, and a text as a number.
#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a [Value]);

impl<'a> Arguments<'a> {
    pub fn has(self, at: usize) -> bool {
        !matches!(self.0.get(at), None | Some(Value::Nothing))
    }

    pub fn whole(self, at: usize) -> Result<i64> {
        let whole = match self.0.get(at) {
            Some(Value::Whole(number)) => Some(*number),
            Some(Value::Flag(flag)) => Some((*flag).into()),
            Some(Value::Fraction(number)) => (number.fract() == 0.0).then_some(*number as i64),
            Some(Value::Text(text)) => text.trim().parse().ok(),
            _ => None,
        };
        whole.with_context(|| format!("argument {} must be a whole number", at + 1))
    }

    pub fn whole_or(self, at: usize, default: i64) -> Result<i64> {
        if self.has(at) { self.whole(at) } else { Ok(default) }
    }

    pub fn flag_or(self, at: usize, default: bool) -> Result<bool> {
        Ok(self.whole_or(at, default.into())? != 0)
    }

    pub fn text(self, at: usize) -> Result<String> {
        Ok(match self.0.get(at) {
            Some(Value::Text(text)) => text.clone(),
            Some(Value::Whole(number)) => number.to_string(),
            Some(Value::Fraction(number)) => format!("{number:?}"),
            _ => bail!("argument {} must be a string", at + 1),
        })
    }

    pub fn text_or(self, at: usize, default: &str) -> Result<String> {
        if self.has(at) { self.text(at) } else { Ok(default.into()) }
    }

    pub fn numbers(self, at: usize) -> Result<&'a [i64]> {
        match self.0.get(at) {
            Some(Value::Numbers(numbers)) => Ok(numbers),
            _ => bail!("argument {} must be a list of whole numbers", at + 1),
        }
    }
}
