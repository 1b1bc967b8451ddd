//! Looks through every number of a save, so that no field can be forgotten.

use serde::Serialize;
use serde::ser::{self, Serializer};

/// Larger than any time or length of a fight, and small enough that products stay finite.
const LARGEST: f64 = 1e13;

/// Whether each float in `value` is a number of a usable size.
pub fn are_usable(value: &impl Serialize) -> bool {
    value.serialize(Check).is_ok()
}

#[derive(Clone, Copy)]
struct Check;

type Fault = std::fmt::Error;
type Done = Result<(), Fault>;

/// Methods that have nothing to look at.
macro_rules! pass {
    ($result:ty = $value:expr; $($method:ident($($argument:ty),*))*) => {
        $(fn $method(self, $(_: $argument),*) -> Result<$result, Fault> { Ok($value) })*
    };
}

/// Methods that look at their last argument.
macro_rules! look {
    ($this:ty; $($method:ident($($argument:ty),*))*) => {
        $(fn $method<T: Serialize + ?Sized>(self: $this, $(_: $argument,)* value: &T) -> Done {
            value.serialize(Check)
        })*
    };
}

macro_rules! compounds {
    ($($compound:ident { $($methods:tt)* })*) => {
        $(impl ser::$compound for Check {
            type Ok = ();
            type Error = Fault;
            look!(&mut Self; $($methods)*);
            pass!(() = (); end());
        })*
    };
}

impl Serializer for Check {
    type Ok = ();
    type Error = Fault;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn serialize_f64(self, number: f64) -> Done {
        if number.abs() <= LARGEST { Ok(()) } else { Err(std::fmt::Error) }
    }

    fn serialize_f32(self, number: f32) -> Done {
        self.serialize_f64(number.into())
    }

    pass! { () = ();
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_none() serialize_unit() serialize_unit_struct(&str)
        serialize_unit_variant(&str, u32, &str)
    }

    pass! { Self = Check;
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_struct(&str, usize) serialize_tuple_struct(&str, usize)
        serialize_struct_variant(&str, u32, &str, usize)
        serialize_tuple_variant(&str, u32, &str, usize)
    }

    look! { Self;
        serialize_some() serialize_newtype_struct(&str) serialize_newtype_variant(&str, u32, &str)
    }
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(&str) }
    SerializeStructVariant { serialize_field(&str) }
}
