extends "res://tests/harness/probe.gd"
## The manual's pages on the classes and the examples, against the code.

const CLASSES := ["EnemyBrain", "EnemyDirector", "EnemyAttackRegistry", "ArcHitArea"]
const PAGES := ["classes", "examples", "moving-from-enemy-base"]


func test_each_class_has_all_its_members_on_the_page_and_no_others():
	for name_of_class in CLASSES:
		var listed := _rows_of(name_of_class).keys()
		var members := _members_of(name_of_class)
		check_eq(members.filter(func(it): return it not in listed), [], "what the page lacks")
		check_eq(listed.filter(func(it): return it not in members), [], "what the class lacks")


func test_each_default_on_the_page_is_the_propertys():
	for name_of_class in CLASSES:
		var rows := _rows_of(name_of_class)
		var node: Node = ClassDB.instantiate(name_of_class)
		for property in ClassDB.class_get_property_list(name_of_class, true):
			if property.name not in rows:
				continue
			var value = node.get(property.name)
			var shown: String = rows[property.name].get_slice("|", 2).strip_edges()
			var literal := Expression.new()
			if shown == "none":
				check(value is Callable and value.is_null() or not value, property.name)
			elif check_eq(literal.parse(shown.replace("`", "")), OK, property.name):
				check_eq(literal.execute([], node), value, property.name)
		node.free()


## A sample follows a comment that names its file, and may skip lines between its paragraphs.
func test_each_sample_is_taken_from_an_example():
	var blocks := RegEx.create_from_string("(?s)(?:<!-- from (\\S+) -->\n)?```(\\w+)\n(.*?)```")
	for page in PAGES:
		for block in blocks.search_all(_page(page)):
			if block.get_string(2) not in ["gdscript", "json"]:
				continue
			var source := FileAccess.get_file_as_string("res://examples/" + block.get_string(1))
			for paragraph in block.get_string(3).split("\n\n"):
				check(paragraph.strip_edges() in source, "%s.md: %s" % [page, paragraph])


func _page(page: String) -> String:
	return FileAccess.get_file_as_string("res://docs/%s.md" % page)


## The table rows of its section, by each name in their first cell: `member` or `member(a, b)`.
func _rows_of(name_of_class: String) -> Dictionary:
	var section := _page("classes").get_slice("\n## %s\n" % name_of_class, 1).get_slice("\n## ", 0)
	var names := RegEx.create_from_string("`([^`]+)`")
	var defaults := RegEx.create_from_string(" = [^,)]+")
	var rows := {}
	for line in section.split("\n"):
		for found in names.search_all(line.get_slice("|", 1) if line.begins_with("|") else ""):
			rows[defaults.sub(found.get_string(1), "", true)] = line
	return rows


func _members_of(name_of_class: String) -> Array:
	var members := Array(ClassDB.class_get_integer_constant_list(name_of_class, true))
	var accessors := []
	for property in ClassDB.class_get_property_list(name_of_class, true):
		if property.type != TYPE_NIL:
			members.append(property.name)
			accessors.append(ClassDB.class_get_property_getter(name_of_class, property.name))
			accessors.append(ClassDB.class_get_property_setter(name_of_class, property.name))
	var methods := ClassDB.class_get_method_list(name_of_class, true)
	for info in methods + ClassDB.class_get_signal_list(name_of_class, true):
		if StringName(info.name) not in accessors:
			var arguments: Array = info.args.map(func(argument): return argument.name)
			members.append("%s(%s)" % [info.name, ", ".join(arguments)])
	return members
