extends "support/saves.gd"
## A client's enemies, which are given the host's states by hand.


func test_a_client_shows_every_attack_and_deals_no_damage():
	var ids := ["fencer", "imp", "mage", "seer"]
	var host := await open(ids)
	var client := await open(ids, range(4), {"puppet": true})
	var luck := RandomNumberGenerator.new()
	luck.seed = 1
	var most_shots := 0
	for tick in 930:
		if tick < 900:
			host.step()
		else:
			host.director.step(0)
		for place in ids.size():
			if luck.randf() > 0.1:
				client.brains[place].puppet_state = host.brains[place].puppet_state
		client.step()
		most_shots = maxi(most_shots, client.director.get_shots().size())
	for place in ids.size():
		check(_attacks(host, place).size() > 6, "the host's attacks")
		check_eq(_attacks(client, place), _attacks(host, place))
		check_eq(client.brains[place].get_health(), host.brains[place].get_health())
	check(most_shots > 2, "shots")
	check_eq(client.player.hits, [])


func test_a_late_joiner_is_given_its_state_before_it_is_in_the_tree():
	var host := await open(["imp"])
	await run_until(host, func(): return host.brains[0].get_phase() == "windup")
	host.run(3)
	var state := host.brains[0].puppet_state
	check(state.size() <= 64, "its size")
	var client := await open(["imp"], [0], {"puppet_state": state, "puppet": true})
	var area := ArcHitArea.new()
	client.brains[0].add_sibling(area)
	client.director.step(0)
	var body: Node3D = client.brains[0].get_parent()
	check_eq([client.brains[0].get_attack_id(), client.brains[0].get_phase()], ["nip", "windup"])
	check_near(body.position, host.brains[0].get_parent().position, 0.002)
	check_near(pose_of(client.brains[0])[1], pose_of(host.brains[0])[1], 0.01, "the pose")
	host.run(1)
	client.brains[0].puppet_state = host.brains[0].puppet_state
	await run_until(client, area.is_open)
	check_between(client.tick, 6, 14, "the ticks until its window opens, with no more news")


func test_a_puppet_takes_no_hit_and_leads_itself_when_it_is_one_no_more():
	var client := await open(["imp"], [0], {"puppet": true})
	check_eq(client.brains[0].take_hit(50), 0)
	check("attack_started" not in str(client.run(200)), "no attack")
	client.brains[0].puppet = false
	check("hit_landed" in str(client.run(300)), "a hit")


func _attacks(level: Skirmish, place: int) -> Array:
	var is_own := func(line): return "Enemy%d/" % place in line and "attack_" in line
	return level.story.filter(is_own).map(func(line): return line.get_slice("[", 1))
