//! Arguments and properties that GDScript users expect, and gdext has no type for.

use enemy_attacks_core::json::{pick_one, quoted};
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::meta::{GodotConvert, GodotImmutable};
use godot::prelude::*;
use godot::register::property::SimpleVar;

use crate::convert::{to_number, to_text};
use crate::scene;

/// A node argument that may be left out. gdext gives no default to an `Option<Gd<_>>`.
#[derive(Debug, Clone, Copy)]
pub struct NodeArg(Option<InstanceId>);

impl NodeArg {
    pub const NULL: Self = Self(None);

    /// The node, if one was given and it is a `T`.
    pub fn get<T: GodotClass>(self) -> Option<Gd<T>> {
        scene::from_id(self.0)
    }
}

impl GodotConvert for NodeArg {
    type Via = Option<Gd<Node>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl ToGodot for NodeArg {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.get()
    }
}

impl FromGodot for NodeArg {
    fn try_from_godot(node: Self::Via) -> Result<Self, ConvertError> {
        Ok(Self(node.as_ref().map(Gd::instance_id)))
    }
}

// SAFETY: the trait asks for a type that is `Copy`.
unsafe impl GodotImmutable for NodeArg {}

/// A dictionary property that takes a typed dictionary too.
#[derive(Debug, Clone)]
pub struct LooseDictionary(pub AnyDictionary);

impl Default for LooseDictionary {
    fn default() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}

impl GodotConvert for LooseDictionary {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl ToGodot for LooseDictionary {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.0.clone()
    }
}

impl FromGodot for LooseDictionary {
    fn try_from_godot(dictionary: Self::Via) -> Result<Self, ConvertError> {
        Ok(Self(dictionary))
    }
}

impl SimpleVar for LooseDictionary {}
impl Export for LooseDictionary {}

/// The `details` of `take_hit()`. gdext gives no default to a dictionary.
#[derive(Debug, Clone, Default)]
pub struct HitDetails {
    pub source: Option<InstanceId>,
    pub part: Option<String>,
    pub poise: Option<f64>,
    pub unblockable: bool,
    /// A message for each key that was left out.
    pub faults: Vec<String>,
}

impl HitDetails {
    const KEYS: [&str; 4] = ["source", "part", "poise", "unblockable"];

    /// The error says what is wrong, and how to mend it.
    fn read(&mut self, key: &str, value: &Variant) -> Result<(), String> {
        let must_be = |wanted| {
            let given = godot::global::type_string(value.get_type().ord().into());
            format!("make it {wanted}, not this {given}")
        };
        match (key, value.get_type()) {
            (_, VariantType::NIL) if Self::KEYS.contains(&key) => {}
            // A shooter may well have been freed before its bullet arrives.
            ("source", VariantType::OBJECT) if !value.booleanize() => {}
            ("source", _) => {
                let node = value.try_to::<Gd<Node>>().map_err(|_| must_be("a Node"))?;
                self.source = Some(node.instance_id());
            }
            ("part", VariantType::STRING | VariantType::STRING_NAME) => {
                self.part = Some(to_text(value)).filter(|part| !part.is_empty());
            }
            ("part", _) => return Err(must_be("a String")),
            ("poise", _) => {
                let poise = to_number(value).filter(|poise| *poise >= 0.0);
                self.poise = Some(poise.ok_or_else(|| must_be("a number that is 0 or more"))?);
            }
            ("unblockable", _) => {
                self.unblockable = value.try_to().map_err(|_| must_be("true or false"))?;
            }
            _ => return Err(pick_one(key, Self::KEYS.into_iter())),
        }
        Ok(())
    }
}

impl GodotConvert for HitDetails {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl ToGodot for HitDetails {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        let values = [
            scene::from_id::<Node>(self.source).map(|node| node.to_variant()),
            self.part.as_ref().map(ToGodot::to_variant),
            self.poise.as_ref().map(ToGodot::to_variant),
            self.unblockable.then(|| true.to_variant()),
        ];
        let mut details = VarDictionary::new();
        for (key, value) in Self::KEYS.into_iter().zip(values) {
            value.iter().for_each(|value| details.set(key, value));
        }
        details.upcast_any_dictionary()
    }
}

impl FromGodot for HitDetails {
    fn try_from_godot(dictionary: Self::Via) -> Result<Self, ConvertError> {
        let mut details = Self::default();
        for (key, value) in dictionary.iter_shared() {
            let key = to_text(&key);
            if let Err(fix) = details.read(&key, &value) {
                let key = quoted(&key);
                details.faults.push(format!("take_hit() ignored the detail {key}: {fix}"));
            }
        }
        Ok(details)
    }
}

// SAFETY: it holds only plain values, and each clone has its own.
unsafe impl GodotImmutable for HitDetails {}
