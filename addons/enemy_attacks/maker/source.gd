@tool
@abstract
extends RefCounted
## What an enemy is made from: a 3D model, or a sprite's frames.

## Its file, or "" for a stand-in.
var path := ""
## Why it cannot be used, or "".
var fault := ""
var clips := PackedStringArray()
## What shows it. It belongs to whoever puts it in the tree.
var node: Node
## Metres of height for a model, and pixels in a tile for a sprite.
var size := 1.0
## Whether it faces -Z, or to the left.
var is_turned := false

@abstract func is_sprite() -> bool

## Sets [member size] from how it looks in the clip `idle`. Its node must be in the tree.
@abstract func fit(idle: String) -> void

## What the core's recipe needs of its body.
@abstract func body() -> Dictionary

## What the core's recipe needs of an attack in this clip.
@abstract func attack(clip: String) -> Dictionary

@abstract func play(clip: String) -> void

## The text of the enemy's scene.
@abstract func scene_text(id: String, stats_path: String, own_clips: Dictionary) -> String


## A line of a scene or a resource, with each of `values` written as Godot reads it back.
static func line(pattern: String, values: Array = []) -> String:
	return pattern % values.map(var_to_str) + "\n"


static func node_name(id: String) -> String:
	var spelled := id.to_pascal_case().validate_node_name()
	return spelled if spelled else "Enemy"
