extends Node
## The connection between the two players, as the command line asks for it.

signal reported(line: String)

const LOOPBACK := "127.0.0.1"
const PORT := 8910
const SENDS_A_SECOND := 30.0

var is_host := true


func open(arguments: PackedStringArray) -> void:
	var options := {"--host": LOOPBACK, "--port": str(PORT), "--seconds": "0"}
	for argument in arguments:
		var value := argument.get_slice("=", 1) if "=" in argument else LOOPBACK
		options[argument.get_slice("=", 0)] = value
	is_host = "--join" not in options
	var address: String = options["--host" if is_host else "--join"]
	var port: int = options["--port"].to_int()
	var place := "%s, port %s" % [address, options["--port"]]
	var peer := _make_peer(address, port)
	if peer == null:
		var fault := "Cannot listen on %s: is it this machine's, and free?"
		_leave((fault if is_host else "Cannot join %s: is that an address?") % place, 1)
		return
	multiplayer.multiplayer_peer = peer
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.connection_failed.connect(_leave.bind("Nobody is hosting on %s." % place, 1))
	multiplayer.server_disconnected.connect(_leave.bind("The host has left.", 0))
	reported.emit(("Hosting on %s" if is_host else "Joining %s") % place)
	var seconds: float = options["--seconds"].to_float()
	if seconds > 0:
		get_tree().create_timer(seconds).timeout.connect(_leave.bind("The time is up.", 0))


## Has the host send these properties of `node`, unreliably, and with its spawn.
func replicate(node: Node, properties: Array[String]) -> void:
	var synchronizer := MultiplayerSynchronizer.new()
	synchronizer.name = "Synchronizer"
	synchronizer.replication_interval = 1 / SENDS_A_SECOND
	synchronizer.replication_config = SceneReplicationConfig.new()
	for property in properties:
		synchronizer.replication_config.add_property(property)
	node.add_child(synchronizer)


func _make_peer(address: String, port: int) -> ENetMultiplayerPeer:
	if port < 1 or port > 65535 or (is_host and not address.is_valid_ip_address()):
		return null
	var peer := ENetMultiplayerPeer.new()
	if is_host:
		peer.set_bind_ip(address)
	var error := peer.create_server(port, 1) if is_host else peer.create_client(address, port)
	return null if error else peer


func _on_peer_connected(id: int) -> void:
	# ENet would otherwise drop more packets of its own accord on an uneven line.
	(multiplayer.multiplayer_peer as ENetMultiplayerPeer).get_peer(id).throttle_configure(
		5000, 2, 0
	)
	reported.emit("A second knight joins" if is_host else "You have joined")


func _leave(why: String, status: int) -> void:
	if status:
		printerr(why)
	else:
		print(why)
	get_tree().quit(status)
