//! The editor's part: its menus, and the rings and arcs of a selected enemy. No AI runs.

mod export;
mod table_export;

use std::sync::Arc;

use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::{Difficulty, Stats};
use glam::{DVec2, DVec3};
use godot::classes::{
    CharacterBody3D, EditorInterface, EditorPlugin, IEditorPlugin, Os, ProjectSettings,
    ResourceLoader,
};
use godot::prelude::*;

use crate::nodes::brain::EnemyBrain;
use crate::room::dry_run::DryRun;
use crate::sim::Brain;
use crate::view::actor::{Actor, EnemyScene, stats_of};
use crate::view::overlay::{Overlay, band_color, rings_of};
use crate::{registry, scene};

const MENU_ITEM: &str = "Enemy Room";
const ROOM: &str = "res://addons/enemy_attacks/room/enemy_room.tscn";
const DOCK_MENU: &str = "res://addons/enemy_attacks/maker/dock_menu.gd";
/// Seconds between two looks at the selection, where anything may be edited without notice.
const BETWEEN_LOOKS: f64 = 0.05;
const MOST_DRAWN: usize = 8;

/// Internal to Enemy Attacks. The editor adds it by itself, so there is no plugin to switch on.
#[derive(GodotClass)]
#[class(init, tool, base = EditorPlugin, rename = EnemyAttacksInternalPlugin)]
pub struct Plugin {
    base: Base<EditorPlugin>,
    overlay: Overlay,
    wait: f64,
    /// What is on show. An idle editor repaints only when something changes, so it is left alone.
    shown: Vec<Selected>,
    generation: u64,
    /// What adds "Make Enemy" to the FileSystem dock.
    dock_menu: Option<Gd<Node>>,
}

/// All that one enemy's drawing depends on.
#[derive(PartialEq)]
struct Selected {
    stats: Stats,
    rig: Rig,
    feet: DVec3,
    facing: DVec2,
    height: f64,
}

#[godot_api]
impl IEditorPlugin for Plugin {
    fn enter_tree(&mut self) {
        let open = Callable::from_fn(MENU_ITEM, |_| open_room());
        self.base_mut().add_tool_menu_item(MENU_ITEM, &open);
        let script = ResourceLoader::singleton().load(DOCK_MENU);
        self.dock_menu = script.and_then(|mut script| script.call("new", &[]).try_to().ok());
        if let Some(menu) = self.dock_menu.clone() {
            self.base_mut().add_child(&menu);
        }
    }

    fn exit_tree(&mut self) {
        self.base_mut().remove_tool_menu_item(MENU_ITEM);
        self.dock_menu.take().into_iter().for_each(|mut menu| menu.queue_free());
    }

    fn process(&mut self, seconds: f64) {
        self.wait -= seconds;
        if self.wait > 0.0 {
            return;
        }
        self.wait = BETWEEN_LOOKS;
        let selected: Vec<_> = selected_brains().iter().filter_map(Selected::of).collect();
        let generation = registry::generation();
        if (&selected, generation) == (&self.shown, self.generation) {
            return;
        }
        let (mut overlay, host) = (std::mem::take(&mut self.overlay), self.to_gd().upcast());
        selected.iter().for_each(|enemy| enemy.draw(&mut overlay, selected.len() == 1));
        let unborrowed = self.base_mut();
        overlay.show(&host);
        selected_brains().iter_mut().for_each(|brain| brain.update_configuration_warnings());
        drop(unborrowed);
        (self.overlay, self.shown, self.generation) = (overlay, selected, generation);
    }
}

impl Selected {
    fn of(brain: &Gd<Node>) -> Option<Self> {
        let brain = brain.clone().try_cast::<EnemyBrain>().ok()?;
        let body = brain.get_parent()?.try_cast::<CharacterBody3D>().ok()?;
        let setup = brain.bind().setup();
        let enemy_scene = EnemyScene::read(body, &setup)?;
        let (stats, rig, shape) =
            (enemy_scene.stats.clone(), enemy_scene.rig.clone(), enemy_scene.shape);
        let (position, facing) =
            Actor::new(brain.clone().upcast(), enemy_scene, &setup, None).whereabouts();
        Some(Self {
            stats,
            rig,
            feet: position - DVec3::Y * shape.foot_depth,
            facing,
            height: shape.height,
        })
    }

    fn draw(&self, overlay: &mut Overlay, is_alone: bool) {
        let kit = Arc::new(Kit::new(&registry::table(), self.stats.clone(), self.rig.clone()));
        for (index, plan) in kit.plans().iter().enumerate() {
            let dry_run = DryRun::new(&kit, plan, Difficulty::Normal, self.feet, self.facing);
            let Some(enemy) = dry_run.enemy() else { continue };
            if index == 0 {
                let rings = rings_of(enemy, Difficulty::Normal);
                overlay.add_rings(self.feet, &rings);
                if let Some(senses) = &kit.entry().traits.senses {
                    let (reach, half_angle_deg) =
                        (enemy.notice_range(Difficulty::Normal), senses.sight_angle_deg);
                    overlay.add_cone(
                        self.feet,
                        self.facing,
                        enemy_attacks_core::HitArc { reach, half_angle_deg },
                    );
                }
                if is_alone {
                    overlay.add_legend(self.feet + DVec3::Y * (self.height + 0.8), &rings);
                }
            }
            enemy.marks().iter().for_each(|mark| overlay.add_mark(mark, band_color(index), 0.25));
        }
    }
}

/// The brains that are selected, or whose body or a sibling is.
fn selected_brains() -> Vec<Gd<Node>> {
    let selection = EditorInterface::singleton().get_selection();
    let nodes = selection.map(|selection| selection.get_selected_nodes()).unwrap_or_default();
    let is_brain = |node: &Gd<Node>| scene::as_dyn::<_, dyn Brain>(node.clone()).is_some();
    let brain_of = |node: Gd<Node>| {
        scene::lineage(node).find_map(|it| it.get_children().iter_shared().find(is_brain))
    };
    let mut brains: Vec<_> = nodes.iter_shared().take(MOST_DRAWN).filter_map(brain_of).collect();
    brains.dedup();
    brains
}

/// In a process of its own, so that the game can run beside it and pick up what it saves.
fn open_room() {
    let project = ProjectSettings::singleton().globalize_path("res://");
    let mut arguments = PackedStringArray::from(["--path".into(), project, ROOM.into()]);
    let brain = selected_brains().into_iter().next();
    let data = brain.as_ref().map(|brain| brain.get("enemy_data"));
    if let Some(data) = data.and_then(|data| data.try_to::<Gd<Resource>>().ok()) {
        arguments.push("--");
        arguments.push(&format!("--enemy={}", stats_of(&data).id));
        // Its stats may be in a scene that lies in none of the room's folders.
        let scene = brain.and_then(|brain| brain.get_owner()).map(|it| it.get_scene_file_path());
        arguments.push(&format!("--scene={}", scene.unwrap_or_default()));
    }
    if Os::singleton().create_instance(&arguments) < 0 {
        godot_error!("The enemy room could not be started. Open {ROOM} and run that scene.");
    }
}
