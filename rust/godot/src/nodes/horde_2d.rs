//! `EnemyHorde2D`.

use std::rc::Rc;

use enemy_attacks_core::horde::MOST_MEMBERS;
use glam::{Vec2, Vec3};
use godot::classes::SpriteFrames;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;

use super::director::EnemyDirector;
use crate::sim::hordes::{
    HordeHandle, HordeLink, HordeOwner, HordeSetup, NO_STATS, PathSetup, Space, sane_scale,
};
use crate::view::horde::{Art, Sheet};

/// Up to 200,000 enemies of one kind that are no nodes, seen from above and drawn as one MultiMesh.
///
/// Give it [member enemy_data], and call [method spawn]. They chase the group `player` round the walls
/// of [member world_mask], and attack as the attack table says. They are no bodies: hurt them with
/// [method hit_circle] and [method hit_member]. Positions are global.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct EnemyHorde2D {
    base: Base<Node2D>,
    /// The stats of every member, and by `id` their entry in the table. Assign it again after changing it.
    #[export]
    #[var(set = set_enemy_data)]
    enemy_data: Option<Gd<Resource>>,
    /// Each member chases the nearest of this group's first 8 living nodes.
    #[export]
    #[init(val = "player".into())]
    target_group: StringName,
    /// How many members may attack one target at once. 0 is no limit.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    max_attackers: i64,
    /// For slow and freeze. 0 pauses the members and their shots.
    #[export(range = (0.0, 16.0, 0.01))]
    #[init(val = 1.0)]
    time_scale: f64,
    /// Multiplies the damage that they deal, before rounding.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    damage_scale: f64,
    /// Seeds their random choices. 0 draws a seed from the director.
    #[export]
    #[var(set = set_seed)]
    seed: i64,
    /// The name under which it is saved. Empty is its path in the scene.
    #[export]
    #[var(set = set_state_id)]
    state_id: GString,
    /// The table and the stats are in metres, and the methods in pixels.
    #[export(range = (1.0, 256.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 32.0)]
    pixels_per_metre: f32,

    #[export_group(name = "Look")]
    /// A member's clips, such as `idle`, `walk`, `attack`, `hurt` and `death`, facing right.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    /// From a member's feet to the middle of a frame, in the frame's pixels.
    #[export]
    sprite_offset: Vector2,
    /// The size at which frames are drawn.
    #[export(range = (0.01, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    sprite_scale: f32,

    #[export_group(name = "Paths")]
    /// The physics layers of walls.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    world_mask: u32,
    /// How far to each side of this node it knows the level.
    #[export(range = (1.0, 500.0, 1.0, or_greater, suffix = "m"))]
    #[init(val = 100.0)]
    path_range: f32,
    /// The side of the squares in which it knows the level. A gap of two is always found.
    #[export(range = (0.05, 20.0, 0.05, suffix = "m"))]
    #[init(val = 0.5)]
    cell_size: f32,

    link: Rc<HordeLink>,
}

#[godot_api]
impl INode2D for EnemyHorde2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => {
                self.link.enter(self.to_gd().into_dyn().upcast(), EnemyDirector::automatic);
            }
            CanvasItemNotification::EXIT_TREE => self.link.leave(self.base().instance_id()),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.enemy_data.is_none().then(|| GString::from(NO_STATS)).into_iter().collect()
    }
}

#[godot_api]
impl EnemyHorde2D {
    /// The most members that a horde holds.
    #[constant]
    const MAX_MEMBERS: i64 = MOST_MEMBERS as i64;

    /// These members have been killed since the last tick, at these positions.
    #[signal]
    fn members_died(ids: PackedInt64Array, positions: PackedVector2Array);
    /// An attack has hit `target`. `hit.member` is the attacker's id, or -1 for a shot.
    #[signal]
    fn hit_landed(target: Option<Gd<Node>>, hit: VarDictionary);
    /// `target` has dodged an attack.
    #[signal]
    fn hit_dodged(target: Option<Gd<Node>>, hit: VarDictionary);
    /// `target` has blocked an attack.
    #[signal]
    fn hit_blocked(target: Option<Gd<Node>>, hit: VarDictionary);
    /// `target` has parried an attack.
    #[signal]
    fn hit_parried(target: Option<Gd<Node>>, hit: VarDictionary);

    /// Adds a member, and returns its id, which no other gets.
    /// Past [constant MAX_MEMBERS] it returns -1, and logs one error.
    #[func(gd_self)]
    fn spawn(this: Gd<Self>, position: Vector2) -> i64 {
        handle(this).spawn(on_plane(position))
    }

    /// Removes every member and shot, with no signal.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        handle(this).clear();
    }

    /// How many members are alive.
    #[func(gd_self)]
    fn get_count(this: Gd<Self>) -> i64 {
        handle(this).count()
    }

    /// The ids of the living, in no lasting order.
    #[func(gd_self)]
    fn get_member_ids(this: Gd<Self>) -> PackedInt64Array {
        handle(this).ids().into()
    }

    /// Where a member's feet are. It is known until [signal members_died] has told of it.
    #[func(gd_self)]
    fn get_member_position(this: Gd<Self>, id: i64) -> Vector2 {
        in_world(handle(this).position(id))
    }

    /// A member's health, or 0 if none that lives has this id.
    #[func(gd_self)]
    fn get_member_health(this: Gd<Self>, id: i64) -> i64 {
        handle(this).health(id)
    }

    /// Where its shots are.
    #[func(gd_self)]
    fn get_shot_positions(this: Gd<Self>) -> PackedVector2Array {
        handle(this).shot_positions().into_iter().map(in_world).collect()
    }

    /// The id of the living member that is nearest to `point`, or -1.
    #[func(gd_self)]
    fn find_nearest(this: Gd<Self>, point: Vector2) -> i64 {
        handle(this).nearest(on_plane(point))
    }

    /// Hurts and staggers a member. `knockback` is a velocity that dies away. Returns whether the
    /// member was alive.
    #[func(gd_self)]
    fn hit_member(
        this: Gd<Self>,
        id: i64,
        damage: f64,
        #[opt(default = Vector2::ZERO)] knockback: Vector2,
    ) -> bool {
        handle(this).hit(id, damage, on_plane(knockback))
    }

    /// Hurts each member that touches the circle, and knocks it outward at the speed `knockback`.
    /// Returns how many those were.
    #[func(gd_self)]
    fn hit_circle(
        this: Gd<Self>,
        centre: Vector2,
        radius: f32,
        damage: f64,
        #[opt(default = 0.0)] knockback: f32,
    ) -> i64 {
        handle(this).hit_circle(on_plane(centre), radius, damage, knockback)
    }

    /// Looks at the level again on the next tick. Call it when a wall has come or gone.
    #[func(gd_self)]
    fn rebuild_paths(this: Gd<Self>) {
        handle(this).rebuild_paths();
    }

    #[func]
    fn set_enemy_data(&mut self, enemy_data: Option<Gd<Resource>>) {
        self.enemy_data = enemy_data;
        self.link.forget_stats();
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        self.seed = seed;
        self.link.forget_seed();
    }

    #[func]
    fn set_state_id(&mut self, state_id: GString) {
        self.state_id = state_id;
        self.link.forget_state_id(self.base().instance_id());
    }
}

#[godot_dyn]
impl HordeOwner for EnemyHorde2D {
    fn link(&self) -> &Rc<HordeLink> {
        &self.link
    }

    fn space(&self) -> Space {
        Space::Flat(sane_scale(self.pixels_per_metre, 32.0))
    }

    fn setup(&self) -> HordeSetup {
        HordeSetup {
            enemy_data: self.enemy_data.clone(),
            target_group: self.target_group.clone(),
            max_attackers: self.max_attackers,
            time_scale: self.time_scale,
            damage_scale: self.damage_scale,
            seed: self.seed,
            state_id: self.state_id.clone(),
            paths: PathSetup {
                world_mask: self.world_mask,
                range: self.path_range,
                cell_size: self.cell_size,
                highest_floor: None,
            },
            art: Art::Sprite(Sheet {
                frames: self.sprite_frames.clone(),
                offset: Some(self.sprite_offset).filter(|it| it.is_finite()).unwrap_or_default(),
                scale: sane_scale(self.sprite_scale, 1.0),
                material: self.base().get_material().and_then(|it| it.try_cast().ok()),
            }),
        }
    }
}

fn handle(horde: Gd<EnemyHorde2D>) -> HordeHandle {
    HordeHandle::of(horde.into_dyn().upcast())
}

fn on_plane(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

fn in_world(point: Vec3) -> Vector2 {
    Vector2::new(point.x, point.z)
}
