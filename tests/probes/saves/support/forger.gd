extends RefCounted
## Opens and makes saves, as one who knows their format could.

static var _crc_table := range(256).map(_crc_of_byte)


## What a save's LZ4 block unpacks to.
static func payload(save: PackedByteArray) -> PackedByteArray:
	var block := StreamPeerBuffer.new()
	block.data_array = save.slice(20, 20 + save.decode_u32(8))
	var bytes := PackedByteArray()
	while true:
		var token := block.get_u8()
		for _byte in _length(block, token >> 4):
			bytes.append(block.get_u8())
		if block.get_available_bytes() == 0:
			break
		var back := block.get_u16()
		for _byte in 4 + _length(block, token & 15):
			bytes.append(bytes[-back])
	return bytes


## A save whose block is one run of literals.
static func sealed(bytes: PackedByteArray) -> PackedByteArray:
	var block := PackedByteArray([mini(bytes.size(), 15) << 4])
	for left in range(bytes.size() - 15, -1, -255):
		block.append(mini(left, 255))
	block += bytes
	var header := "EATK".to_ascii_buffer()
	header += PackedInt32Array([1, block.size(), bytes.size()]).to_byte_array()
	var crc := 0xFFFFFFFF
	for byte in header + block:
		crc = _crc_table[(crc ^ byte) & 255] ^ (crc >> 8)
	return header + PackedInt32Array([crc ^ 0xFFFFFFFF]).to_byte_array() + block


static func _length(block: StreamPeerBuffer, length: int) -> int:
	var more := 255 if length == 15 else 0
	while more == 255:
		more = block.get_u8()
		length += more
	return length


static func _crc_of_byte(crc: int) -> int:
	for _bit in 8:
		crc = (crc >> 1) ^ (0xEDB88320 * (crc & 1))
	return crc
