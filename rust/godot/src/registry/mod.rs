//! `EnemyAttackRegistry`: the game's way to the active tables.

mod active;
mod watch;

use std::sync::{Arc, Mutex, Once};

use enemy_attacks_core::table::{Entry, Table};
use enemy_attacks_core::{Stats, boss, clips};
use godot::classes::notify::NodeNotification;
use godot::classes::{FileAccess, ProjectSettings};
use godot::prelude::*;

use active::lock;
pub use active::{BOSSES, LOGICS, TABLE};

use crate::convert::{to_core, to_dictionary, to_godot};
use crate::scene;

/// The registry nodes that are in a tree.
static PLACED: Mutex<Vec<InstanceId>> = Mutex::new(Vec::new());
/// The attack table with the bosses in it, and the [`generation`] that it is of.
static WITH_BOSSES: Mutex<Option<(u64, Arc<Table>)>> = Mutex::new(None);

/// The attack table that all enemies fight by.
///
/// The table is read on first use from the project setting `enemy_attacks/table_path`. The methods
/// are static, so the node is optional: place it to load another table, or to hear of reloads.
///
/// In a debug build, a table that is saved while the game runs is read again within a second. If it
/// cannot be understood, the last good one stays and the log says why.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct EnemyAttackRegistry {
    base: Base<Node>,
    /// A table to load when this node enters the tree. Empty keeps the active one.
    #[export(file = "*.json")]
    table_path: GString,
}

#[godot_api]
impl INode for EnemyAttackRegistry {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !scene::is_editor() => {
                lock(&PLACED).push(self.base().instance_id());
                let path = self.table_path.clone();
                let _unborrowed = self.base_mut();
                if !path.is_empty() {
                    Self::load_table(path);
                }
            }
            NodeNotification::EXIT_TREE => {
                lock(&PLACED).retain(|&id| id != self.base().instance_id())
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_missing = !self.table_path.is_empty() && !FileAccess::file_exists(&self.table_path);
        let warning =
            format!("There is no file at {}. Correct Table Path, or clear it.", self.table_path);
        is_missing.then(|| GString::from(&warning)).into_iter().collect()
    }
}

#[godot_api]
impl EnemyAttackRegistry {
    /// Another attack table has become the active one.
    #[signal]
    fn table_reloaded();

    /// Makes the table at `path` the active one. Living enemies use it from their next attack.
    ///
    /// A faulty attack is dropped with a message, and the rest loads. Returns `false`, and keeps the
    /// previous table, if the file cannot be read or understood at all.
    #[func]
    fn load_table(path: GString) -> bool {
        warn_of_hidden_autoload();
        let is_loaded = TABLE.load(&path.to_string());
        if is_loaded {
            announce_reload();
        }
        is_loaded
    }

    /// As [method load_table], for the table of [EnemyBrain2D].
    #[func]
    fn load_logics(path: GString) -> bool {
        LOGICS.load(&path.to_string())
    }

    /// As [method load_table], for a boss table. Each boss replaces the entry of its id. An empty
    /// path takes the bosses out again.
    #[func]
    fn load_bosses(path: GString) -> bool {
        let is_loaded =
            if path.is_empty() { BOSSES.unload() } else { BOSSES.load(&path.to_string()) };
        if is_loaded {
            announce_reload();
        }
        is_loaded
    }

    /// The ids of the boss table's bosses, sorted.
    #[func]
    fn get_boss_ids() -> PackedStringArray {
        BOSSES.get().bosses.keys().map(GString::from).collect()
    }

    /// How the boss table stages a boss: its `stats` (with `model_id`), `arena`, `area`, `spawn_pos`,
    /// `anchors`, `forms` and `parts`. Empty if it has no such boss.
    #[func]
    fn get_boss(boss_id: GString) -> VarDictionary {
        BOSSES.get().bosses.get(&boss_id.to_string()).map(to_dictionary).unwrap_or_default()
    }

    /// A transform for each of `distances` along the Catmull-Rom spline through `points`. Each turns
    /// `axis` along the spline, without twist, and the spline goes straight on past its ends.
    #[func]
    fn get_curve_poses(
        points: PackedVector3Array,
        distances: PackedFloat64Array,
        axis: Vector3,
    ) -> Array<Transform3D> {
        let points: Vec<_> = points.as_slice().iter().copied().map(to_core).collect();
        let axis = to_core(axis).normalize_or(glam::DVec3::Y);
        let poses = boss::poses_on_curve(&points, distances.as_slice(), axis).into_iter();
        let transform = |(place, turn): (_, glam::DQuat)| {
            let [x, y, z] = glam::DVec3::AXES.map(|axis| to_godot(turn * axis));
            Transform3D::from_cols(x, y, z, to_godot(place))
        };
        poses.map(transform).collect()
    }

    /// What the last load found: dictionaries of `severity` (`error` or `warning`), `message`,
    /// `fix`, `path` (in the JSON), `line` and `column`.
    #[func]
    fn get_diagnostics() -> Array<VarDictionary> {
        if LOGICS.generation() + BOSSES.generation() == 0 && active::diagnostics().is_empty() {
            table();
        }
        active::diagnostics().iter().map(to_dictionary).collect()
    }

    /// The enemy's attacks, with the table's keys and every default filled in. An unknown enemy
    /// gets the attack `basic`, whose band ends at `attack_range`.
    #[func]
    fn get_attacks(
        enemy_id: GString,
        #[opt(default = 2.0)] attack_range: f64,
    ) -> Array<VarDictionary> {
        table()
            .entry(&enemy_id.to_string(), attack_range)
            .attacks
            .iter()
            .filter(|row| row.is_attack())
            .map(to_dictionary)
            .collect()
    }

    /// The enemy's `fsm`, with every default filled in.
    #[func]
    fn get_fsm(enemy_id: GString) -> VarDictionary {
        to_dictionary(&entry(&enemy_id).fsm)
    }

    /// The enemy's boss phases, in order, with the table's keys.
    #[func]
    fn get_phases(enemy_id: GString) -> Array<VarDictionary> {
        entry(&enemy_id).traits.phases.iter().map(to_dictionary).collect()
    }

    /// The enemy's archetype, or `simple_melee`.
    #[func]
    fn get_archetype(enemy_id: GString) -> GString {
        GString::from(&entry(&enemy_id).archetype)
    }

    /// The enemy's `model_scale`, or 1.
    #[func]
    fn get_model_scale(enemy_id: GString) -> f64 {
        entry(&enemy_id).model_scale.unwrap_or(1.0)
    }

    /// The enemy's `idle_clip`, or an empty string.
    #[func]
    fn get_idle_clip(enemy_id: GString) -> GString {
        GString::from(&entry(&enemy_id).idle_clip.unwrap_or_default())
    }

    /// How many enemies the table has.
    #[func]
    fn get_enemy_count() -> i64 {
        table().enemies.len() as i64
    }

    /// The ids of the table's enemies, sorted.
    #[func]
    fn get_enemy_ids() -> PackedStringArray {
        table().enemies.keys().map(GString::from).collect()
    }

    /// The one of `clip_names` that `token` stands for, or an empty string.
    #[func]
    fn resolve_clip(clip_names: PackedStringArray, token: GString) -> GString {
        let names: Vec<String> = clip_names.as_slice().iter().map(GString::to_string).collect();
        let found = clips::resolve(&names, &token.to_string(), &table().clip_aliases);
        found.and_then(|index| clip_names.get(index)).unwrap_or_default()
    }
}

/// The active attack table, with the bosses in it.
pub fn table() -> Arc<Table> {
    warn_of_hidden_autoload();
    let now = generation();
    let (table, bosses) = (TABLE.get(), BOSSES.get());
    if bosses.bosses.is_empty() {
        return table;
    }
    let mut known = lock(&WITH_BOSSES);
    known.take_if(|(generation, _)| *generation != now);
    let join = || {
        let mut table = Table::clone(&table);
        bosses.add_to(&mut table);
        (now, Arc::new(table))
    };
    known.get_or_insert_with(join).1.clone()
}

/// Changes whenever [`table`] does.
pub fn generation() -> u64 {
    TABLE.generation() + BOSSES.generation()
}

/// In a debug build, reads again the tables that have been saved since they were read.
pub fn follow_saves() {
    if watch::is_time_to_look() {
        LOGICS.follow_saves();
        if TABLE.follow_saves() | BOSSES.follow_saves() {
            announce_reload();
        }
    }
}

fn announce_reload() {
    let placed = lock(&PLACED).clone();
    for node in placed.into_iter().filter_map(|id| scene::from_id::<Node>(Some(id))) {
        scene::emit(&node, "table_reloaded", &[]);
    }
}

fn entry(enemy_id: &GString) -> Entry {
    table().entry(&enemy_id.to_string(), Stats::default().attack_range)
}

fn warn_of_hidden_autoload() {
    static CHECKED: Once = Once::new();
    CHECKED.call_once(|| {
        if ProjectSettings::singleton().has_setting("autoload/EnemyAttackRegistry") {
            godot_warn!(
                "The class EnemyAttackRegistry hides the autoload of that name. Remove the autoload \
                 in Project Settings > Globals: the class answers the same calls."
            );
        }
    });
}
