//! Finding nodes, and holding on to nodes that the game may free.

use std::cell::RefCell;
use std::sync::Mutex;

use enemy_attacks_core::save::NO_NODE;
use godot::classes::{Engine, ProjectSettings};
use godot::obj::Bounds;
use godot::obj::bounds::DeclEngine;
use godot::prelude::*;
use once_cell::sync::Lazy;

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

pub fn tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// Whether the physics is emitting signals such as `body_entered`, when no shape may be switched.
/// It does so after the engine has counted the tick, and before the tree has.
pub fn is_in_physics_callback() -> bool {
    let engine = Engine::singleton();
    engine.is_in_physics_frame()
        && tree().is_some_and(|tree| (tree.get_frame() as u64) < engine.get_physics_frames())
}

/// Whether the physics is at work on a thread of its own, when it answers no query.
pub fn is_physics_running() -> bool {
    static IS_THREADED: Lazy<bool> = Lazy::new(|| {
        ["physics/3d/run_on_separate_thread", "physics/2d/run_on_separate_thread"]
            .iter()
            .any(|&name| ProjectSettings::singleton().get_setting_with_override(name).booleanize())
    });
    *IS_THREADED && !Engine::singleton().is_in_physics_frame()
}

/// The object, unless it has been freed.
pub fn alive<T: GodotClass>(object: &Gd<T>) -> Option<Gd<T>> {
    object.is_instance_valid().then(|| object.clone())
}

/// As [`alive`], for an object that is known by a trait.
pub fn alive_dyn<T: GodotClass, D: ?Sized>(object: &DynGd<T, D>) -> Option<DynGd<T, D>> {
    object.is_instance_valid().then(|| object.clone())
}

/// The object as one that is known by the trait `D`, if its class has that.
pub fn as_dyn<T, D: ?Sized + 'static>(object: Gd<T>) -> Option<DynGd<T, D>>
where
    T: GodotClass + Bounds<Declarer = DeclEngine>,
{
    // gdext panics if two threads ask at once, as those that instantiate scenes may.
    static ASKING: Mutex<()> = Mutex::new(());
    let _turn = ASKING.lock();
    #[expect(clippy::disallowed_methods)]
    object.try_dynify().ok()
}

/// The object with this id, unless it has been freed.
pub fn from_id<T: GodotClass>(id: Option<InstanceId>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id?).ok()
}

/// The number by which the core knows an object.
pub fn number(id: InstanceId) -> u64 {
    id.to_i64() as u64
}

/// The object with this [`number`], unless it has been freed.
pub fn numbered<T: GodotClass>(number: u64) -> Option<Gd<T>> {
    // Godot logs an error for an id that it never gave.
    from_id(InstanceId::try_from_i64(number as i64).filter(|_| number != NO_NODE))
}

/// The object as a signal's argument: null if it has been freed.
pub fn or_null<T: GodotClass>(object: Option<&Gd<T>>) -> Variant {
    object.and_then(alive).map_or_else(Variant::nil, |object| object.to_variant())
}

thread_local! {
    /// The signals that are being emitted, outermost first.
    static EMITTING: RefCell<Vec<(InstanceId, StringName)>> = RefCell::default();
}

/// Emits a signal, unless the emitter has been freed.
pub fn emit<T: Inherits<Object>>(emitter: &Gd<T>, signal: &str, arguments: &[Variant]) {
    if let Some(emitter) = alive(emitter) {
        let (id, signal) = (emitter.instance_id_unchecked(), StringName::from(signal));
        EMITTING.with_borrow_mut(|all| all.push((id, signal.clone())));
        emitter.upcast::<Object>().emit_signal(&signal, arguments);
        EMITTING.with_borrow_mut(Vec::pop);
    }
}

/// Disconnects from an `emitter` that is being freed every node that is not in the tree, and
/// listeners that are no nodes unless it `keeps_others`. So too all those of a signal that it is
/// emitting: one of them is freeing it, and would do so twice.
pub fn disconnect_before_freeing(emitter: &Gd<Object>, keeps_others: bool) {
    for signal in emitter.get_signal_list().iter_shared() {
        let name = StringName::from(&signal.get_or_nil("name").stringify());
        let is_emitting =
            EMITTING.with_borrow(|all| all.contains(&(emitter.instance_id(), name.clone())));
        for connection in emitter.get_signal_connection_list(&name).iter_shared() {
            let Ok(handler) = connection.get_or_nil("callable").try_to::<Callable>() else {
                continue;
            };
            let node = from_id::<Node>(handler.object_id());
            if is_emitting || !node.map_or(keeps_others, |node| node.is_inside_tree()) {
                emitter.clone().disconnect(&name, &handler);
            }
        }
    }
}

/// `node`, its parent, and so on up.
pub fn lineage(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), |node| node.get_parent())
}

/// Whether `node` or one of its ancestors is queued for deletion.
pub fn is_being_freed(node: Gd<Node>) -> bool {
    lineage(node).any(|node| node.is_queued_for_deletion())
}

/// The children of `parent` that are a `T`, but for those on their way out.
pub fn children<T: Inherits<Node>>(parent: &Node) -> Vec<Gd<T>> {
    let staying = |child: &Gd<Node>| !child.is_queued_for_deletion();
    parent
        .get_children()
        .iter_shared()
        .filter(staying)
        .filter_map(|child| child.try_cast().ok())
        .collect()
}

/// The first of `root`'s descendants for which `pick` gives something. Shallower ones come first.
pub fn find_below<T>(root: &Node, mut pick: impl FnMut(&Gd<Node>) -> Option<T>) -> Option<T> {
    let mut generation = children::<Node>(root);
    while !generation.is_empty() {
        if let Some(found) = generation.iter().find_map(&mut pick) {
            return Some(found);
        }
        generation = generation.iter().flat_map(|node| children(node)).collect();
    }
    None
}

/// The first of `root`'s descendants that is a `T`.
pub fn first_below<T: Inherits<Node>>(root: &Node) -> Option<Gd<T>> {
    find_below(root, |node| node.clone().try_cast().ok())
}

/// All of `root`'s descendants that are a `T`. Shallower ones come first.
pub fn all_below<T: Inherits<Node>>(root: &Node) -> Vec<Gd<T>> {
    let mut found = Vec::new();
    find_below(root, |node| {
        found.extend(node.clone().try_cast().ok());
        None::<()>
    });
    found
}

/// How a message names a node.
pub fn describe(node: &Node) -> String {
    if node.is_inside_tree() { node.get_path().to_string() } else { node.get_name().to_string() }
}
