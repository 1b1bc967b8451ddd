//! `EnemyHorde`.

use std::rc::Rc;

use enemy_attacks_core::horde::MOST_MEMBERS;
use glam::{Vec2, Vec3};
use godot::classes::Mesh;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use super::director::EnemyDirector;
use crate::arguments::LooseDictionary;
use crate::sim::hordes::{
    HordeHandle, HordeLink, HordeOwner, HordeSetup, NO_STATS, PathSetup, Space, sane_scale,
};
use crate::view::horde::{Art, Walker};

/// Up to 200,000 enemies of one kind that are no nodes, drawn as one MultiMesh.
///
/// Give it [member enemy_data], and call [method spawn]. They chase the group `player` round the walls
/// of [member world_mask], and attack as the attack table says. They are no bodies: hurt them with
/// [method hit_circle] and [method hit_member]. Positions are global.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct EnemyHorde {
    base: Base<Node3D>,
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

    #[export_group(name = "Look")]
    /// What a member looks like. The stock shader makes it walk, unless its material is a ShaderMaterial.
    #[export]
    mesh: Option<Gd<Mesh>>,
    /// The size at which the stock shader draws it.
    #[export(range = (0.01, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    mesh_scale: f32,
    /// The mesh's axis that faces forward, for the stock shader.
    #[export(enum = (PositiveZ = 0, NegativeZ = 1))]
    model_front: i32,
    /// The seconds of each clip by its name, in the order in which the shader knows them. Empty is the
    /// stock shader's `idle`, `walk`, `attack`, `hurt` and `death`.
    #[export]
    clip_lengths: LooseDictionary,

    #[export_group(name = "Paths")]
    /// The physics layers of floors and walls.
    #[export(flags_3d_physics)]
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
    /// How far above this node floors are looked for. Keep it over the hills, and under the ceilings.
    #[export(range = (0.1, 100.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 2.0)]
    highest_floor: f32,

    link: Rc<HordeLink>,
}

#[godot_api]
impl INode3D for EnemyHorde {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_WORLD => {
                self.link.enter(self.to_gd().into_dyn().upcast(), EnemyDirector::automatic);
            }
            Node3DNotification::EXIT_WORLD => self.link.leave(self.base().instance_id()),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.enemy_data.is_none().then(|| GString::from(NO_STATS)).into_iter().collect()
    }
}

#[godot_api]
impl EnemyHorde {
    /// The most members that a horde holds.
    #[constant]
    const MAX_MEMBERS: i64 = MOST_MEMBERS as i64;

    /// These members have been killed since the last tick, at these positions.
    #[signal]
    fn members_died(ids: PackedInt64Array, positions: PackedVector3Array);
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

    /// Adds a member on the floor at `position`, and returns its id, which no other gets.
    /// Past [constant MAX_MEMBERS] it returns -1, and logs one error.
    #[func(gd_self)]
    fn spawn(this: Gd<Self>, position: Vector3) -> i64 {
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
    fn get_member_position(this: Gd<Self>, id: i64) -> Vector3 {
        in_world(handle(this).position(id))
    }

    /// A member's health, or 0 if none that lives has this id.
    #[func(gd_self)]
    fn get_member_health(this: Gd<Self>, id: i64) -> i64 {
        handle(this).health(id)
    }

    /// Where its shots are.
    #[func(gd_self)]
    fn get_shot_positions(this: Gd<Self>) -> PackedVector3Array {
        handle(this).shot_positions().into_iter().map(in_world).collect()
    }

    /// The id of the living member that is nearest to `point`, seen from above, or -1.
    #[func(gd_self)]
    fn find_nearest(this: Gd<Self>, point: Vector3) -> i64 {
        handle(this).nearest(on_plane(point))
    }

    /// Hurts and staggers a member. `knockback` is a velocity that dies away. Returns whether the
    /// member was alive.
    #[func(gd_self)]
    fn hit_member(
        this: Gd<Self>,
        id: i64,
        damage: f64,
        #[opt(default = Vector3::ZERO)] knockback: Vector3,
    ) -> bool {
        handle(this).hit(id, damage, on_plane(knockback))
    }

    /// Hurts each member that touches the circle, seen from above, and knocks it outward at the
    /// speed `knockback`. Returns how many those were.
    #[func(gd_self)]
    fn hit_circle(
        this: Gd<Self>,
        centre: Vector3,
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
impl HordeOwner for EnemyHorde {
    fn link(&self) -> &Rc<HordeLink> {
        &self.link
    }

    fn space(&self) -> Space {
        Space::Spatial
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
                highest_floor: Some(self.highest_floor),
            },
            art: Art::Mesh(Walker {
                mesh: self.mesh.clone(),
                scale: sane_scale(self.mesh_scale, 1.0),
                front: if self.model_front == 1 { -1.0 } else { 1.0 },
                clip_lengths: self.clip_lengths.0.clone(),
            }),
        }
    }
}

fn handle(horde: Gd<EnemyHorde>) -> HordeHandle {
    HordeHandle::of(horde.into_dyn().upcast())
}

fn on_plane(vector: Vector3) -> Vec2 {
    Vec2::new(vector.x, vector.z)
}

fn in_world(point: Vec3) -> Vector3 {
    Vector3::new(point.x, point.y, point.z)
}
