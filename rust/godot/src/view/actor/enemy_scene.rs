//! What an enemy is made of, read off the scene when its brain binds.

use std::collections::BTreeMap;

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::ground::Body;
use godot::classes::{AnimationPlayer, CharacterBody3D, MeshInstance3D, Skeleton3D};
use godot::prelude::*;

use super::Actor;
use super::top_down::{TopDownScene, TopDownSetup};
use crate::characters::Extent;
use crate::convert::{to_number, to_text};
use crate::registry::BOSSES;
use crate::scene;
use crate::view::arc::DrivenArc;
use crate::view::clips::{Mixer, borrow_clips, is_model_file, may_borrow};

/// The brain's properties that a binding depends on.
pub struct BrainSetup {
    pub enemy_data: Option<Gd<Resource>>,
    pub player: Option<Gd<AnimationPlayer>>,
    pub clips: BTreeMap<String, String>,
    /// 1 if the body faces along +Z, and -1 along -Z.
    pub front: f64,
    pub slides: bool,
    pub patrol_path: Option<Gd<Node>>,
    pub is_explained: bool,
    pub top_down: Option<TopDownSetup>,
}

/// Either kind of enemy, as it was read off the scene.
pub enum Found {
    Spatial(EnemyScene),
    TopDown(TopDownScene),
}

impl Found {
    /// `None` if `body` is not of the kind that `setup` needs, or a getter of the stats has freed it.
    pub fn read(body: Gd<Node>, setup: &BrainSetup) -> Option<Self> {
        match &setup.top_down {
            None => EnemyScene::read(body.try_cast().ok()?, setup).map(Self::Spatial),
            Some(own) => TopDownScene::read(body.try_cast().ok()?, setup, own).map(Self::TopDown),
        }
    }

    /// What its kit is made of, and the room that it takes.
    pub fn build(&self) -> (&Stats, &Rig, Body) {
        match self {
            Self::Spatial(it) => (&it.stats, &it.rig, it.shape),
            Self::TopDown(it) => (&it.stats, &it.rig, it.shape),
        }
    }

    pub fn into_actor(
        self,
        brain: Gd<Node>,
        setup: &BrainSetup,
        previous: Option<&Actor>,
    ) -> Actor {
        match self {
            Self::Spatial(it) => Actor::new(brain, it, setup, previous),
            Self::TopDown(it) => it.into_actor(brain, previous),
        }
    }
}

pub struct EnemyScene {
    pub body: Gd<CharacterBody3D>,
    pub stats: Stats,
    pub shape: Body,
    pub extent: Option<Extent>,
    pub mixer: Option<Mixer>,
    pub rig: Rig,
    /// Why its model has no clips, if it has none.
    pub clip_fault: Option<String>,
    pub model: Option<Gd<Node3D>>,
    pub area: Option<DrivenArc>,
}

impl EnemyScene {
    /// `None` if a getter of the stats has freed the body.
    pub fn read(body: Gd<CharacterBody3D>, setup: &BrainSetup) -> Option<Self> {
        let stats = setup.enemy_data.as_ref().map(stats_of).unwrap_or_default();
        let lender = setup.enemy_data.as_ref().map(|data| to_text(&data.get("animation_model_id")));
        let lending = lend_clips(&scene::alive(&body)?, setup, &lender.unwrap_or_default());
        let body = scene::alive(&body)?;
        let mixer = Mixer::find(&body, setup.player.as_ref().and_then(scene::alive));
        let rig = mixer.as_ref().map(Mixer::rig).unwrap_or_default();
        let model = model_of(&body, mixer.as_ref());
        let is_frozen = model.is_some() && rig.names().iter().all(|name| name == "RESET");
        let extent = Extent::of_any(&body.clone().upcast());
        Some(Self {
            shape: shape_of(&body, extent, &stats),
            extent,
            rig: rig.with_overrides(setup.clips.clone()),
            model,
            clip_fault: clip_fault(&stats.id, is_frozen, lending),
            area: DrivenArc::find(&body),
            body,
            stats,
            mixer,
        })
    }
}

/// The fields that `data` has. The rest are the boss table's, or else the defaults.
pub fn stats_of(data: &Gd<Resource>) -> Stats {
    let id = to_text(&data.get("id"));
    let usual = BOSSES.get().bosses.get(&id).map(|boss| boss.stats.clone()).unwrap_or_default();
    let model_id = Some(to_text(&data.get("model_id"))).filter(|it| !it.is_empty());
    let number = |field: &str, usual| to_number(&data.get(field)).unwrap_or(usual);
    Stats {
        id,
        model_id: model_id.unwrap_or(usual.model_id),
        hp_base: number("hp_base", usual.hp_base),
        attack_base: number("attack_base", usual.attack_base),
        move_speed: number("move_speed", usual.move_speed),
        attack_range: number("attack_range", usual.attack_range),
        detection_range: number("detection_range", usual.detection_range),
        attack_cooldown: number("attack_cooldown", usual.attack_cooldown),
        collision_radius: number("collision_radius", usual.collision_radius),
    }
}

/// Gives a model that has no clips those of the model `lender`. The error says why it could not.
fn lend_clips(body: &Gd<CharacterBody3D>, setup: &BrainSetup, lender: &str) -> Result<(), String> {
    // The editor would show the new player in the user's scene.
    if lender.is_empty() || scene::is_editor() {
        return Ok(());
    }
    let mixer = Mixer::find(body, setup.player.as_ref().and_then(scene::alive));
    let player = mixer.as_ref().and_then(|mixer| mixer.player.clone());
    let is_bare = || mixer.as_ref().is_none_or(|mixer| mixer.clips().next().is_none());
    let has_meshes = |child: &Gd<Node3D>| scene::first_below::<MeshInstance3D>(child).is_some();
    let model = model_of(body, mixer.as_ref())
        .or_else(|| scene::children(body).into_iter().find(has_meshes));
    match model.filter(|_| player.as_ref().map_or_else(is_bare, may_borrow)) {
        Some(model) => borrow_clips(&model, player, lender),
        None => Ok(()),
    }
}

fn clip_fault(id: &str, is_frozen: bool, lending: Result<(), String>) -> Option<String> {
    let cause = match lending {
        Err(cause) => format!(", and {cause}"),
        Ok(()) if is_frozen => String::new(),
        Ok(()) => return None,
    };
    Some(format!(
        "The enemy {id:?} has a model with no clips{cause}. Its attacks run on a timer. Give the \
         model an AnimationPlayer with clips, or name a model that has them in animation_model_id."
    ))
}

/// The body's child that holds the AnimationPlayer or what it animates, or else the one called
/// Model, or else the one with a skeleton, or else the one that was imported from a model file.
fn model_of(body: &Gd<CharacterBody3D>, mixer: Option<&Mixer>) -> Option<Gd<Node3D>> {
    let is_child = |node: &Gd<Node>| {
        node.get_parent().is_some_and(|parent| parent.instance_id() == body.instance_id())
    };
    let holder = |node: Gd<Node>| scene::lineage(node).find(is_child)?.try_cast().ok();
    let of_mixer = mixer.and_then(|mixer| {
        let mixer = mixer.library_holder();
        holder(mixer.clone().upcast())
            .or_else(|| holder(mixer.get_node_or_null(&mixer.get_root_node())?))
    });
    let imported =
        |node: &Gd<Node>| is_model_file(&node.get_scene_file_path()).then(|| node.clone());
    of_mixer
        .or_else(|| body.try_get_node_as("Model"))
        .or_else(|| holder(scene::first_below::<Skeleton3D>(body)?.upcast()))
        .or_else(|| holder(scene::find_below(body, imported)?))
}

/// The room that `body` takes, as the core wants it.
fn shape_of(body: &Gd<CharacterBody3D>, extent: Option<Extent>, stats: &Stats) -> Body {
    let shapeless = Body {
        radius: stats.collision_radius,
        collision_layer: body.get_collision_layer(),
        collision_mask: body.get_collision_mask(),
        ..Body::default()
    };
    extent.map_or(shapeless, |extent| Body {
        radius: extent.inner_radius().into(),
        height: extent.size.y.into(),
        foot_depth: extent.foot_depth().into(),
        ..shapeless
    })
}
