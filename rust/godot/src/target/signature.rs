//! What a method of the game's takes, so that no call of ours is a script error.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use godot::prelude::*;
use godot::register::info::MethodFlags;

/// Scripts that a game makes at run time must not grow the cache for ever.
const MOST_CACHED: usize = 4096;

/// How the names of parameters that want a node end.
const NODE_WORDS: &[&str] =
    &["attacker", "body", "by", "dealer", "enemy", "instigator", "node", "sender", "source"];

type Cache = HashMap<(InstanceId, &'static str), Rc<Signature>>;

thread_local! {
    /// By script and method. Listing a script's methods costs far more than a hit may.
    static CACHE: RefCell<Cache> = RefCell::default();
}

pub struct Signature {
    /// `NIL` for a parameter with no type.
    parameters: Vec<VariantType>,
    required: usize,
    takes_any_more: bool,
}

impl Signature {
    /// `None` if `node` has no such method.
    pub fn of(node: &Gd<Node>, method: &'static str) -> Option<Rc<Self>> {
        if !node.has_method(method) {
            return None;
        }
        let script = node.get_script();
        let key = (script.as_ref().map_or(node.instance_id(), Gd::instance_id), method);
        if let Some(known) = CACHE.with_borrow(|cache| cache.get(&key).cloned()) {
            return Some(known);
        }
        let named = |methods: Array<VarDictionary>| {
            methods.iter_shared().find(|info| info.get_or_nil("name").stringify() == method)
        };
        let info = script
            .and_then(|script| named(script.get_script_method_list()))
            .or_else(|| named(node.get_method_list()))?;
        let signature = Rc::new(Self::described_by(&info));
        CACHE.with_borrow_mut(|cache| {
            if cache.len() >= MOST_CACHED {
                cache.clear();
            }
            cache.insert(key, signature.clone());
        });
        Some(signature)
    }

    /// As many leading `arguments` as it takes, or `None` if it needs one that they do not hold.
    pub fn accepted<'a>(&self, arguments: &'a [Variant]) -> Option<&'a [Variant]> {
        let pairs = self.parameters.iter().zip(arguments);
        let count = pairs
            .take_while(|&(&parameter, argument)| fits(argument.get_type(), parameter))
            .count();
        let is_open = self.takes_any_more && count == self.parameters.len();
        let count = if is_open { arguments.len() } else { count };
        (count >= self.required).then(|| &arguments[..count])
    }

    fn described_by(info: &VarDictionary) -> Self {
        let list = |key| {
            info.get_or_nil(key)
                .try_to::<AnyArray>()
                .map_or(Vec::new(), |list| list.iter_shared().collect())
        };
        let parameters: Vec<_> =
            list("args").iter().map(|it| type_of(it).unwrap_or(VariantType::NIL)).collect();
        let flags = info.get_or_nil("flags").try_to::<u32>().map_or(0, u64::from);
        Self {
            required: parameters.len().saturating_sub(list("default_args").len()),
            takes_any_more: flags & MethodFlags::VARARG.ord() != 0,
            parameters,
        }
    }
}

/// With no type, `take_damage(amount, attacker)` would fail on the knockback that it was given.
fn type_of(parameter: &Variant) -> Option<VariantType> {
    let parameter = parameter.try_to::<VarDictionary>().ok()?;
    let name = parameter.get_or_nil("name").stringify().to_string();
    match VariantType::try_from_ord(parameter.get_or_nil("type").try_to().ok()?)? {
        VariantType::NIL if name.rsplit('_').next().is_some_and(|it| NODE_WORDS.contains(&it)) => {
            Some(VariantType::OBJECT)
        }
        declared => Some(declared),
    }
}

fn fits(argument: VariantType, parameter: VariantType) -> bool {
    use VariantType as Type;
    argument == parameter
        || matches!(
            (argument, parameter),
            (_, Type::NIL)
                | (Type::INT, Type::FLOAT)
                | (Type::FLOAT, Type::INT)
                | (Type::STRING, Type::STRING_NAME)
        )
}
