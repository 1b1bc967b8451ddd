extends Logger
## Collects every error and warning that Godot, a script or the extension logs, from any thread.

## A script error stops the function that it is in, so a test that has one may never return.
var saw_script_error := false

var _entries := []
var _mutex := Mutex.new()


## Returns the entries since the last call, each as {severity, text}, and forgets them.
func take() -> Array:
	_mutex.lock()
	var entries := _entries
	_entries = []
	saw_script_error = false
	_mutex.unlock()
	return entries


func count(part: String) -> int:
	_mutex.lock()
	var found := _entries.filter(func(entry): return part in entry.text).size()
	_mutex.unlock()
	return found


func _log_error(_function, _file, _line, code, rationale, _notify, error_type, _backtraces):
	saw_script_error = saw_script_error or error_type == ERROR_TYPE_SCRIPT
	_add("warning" if error_type == ERROR_TYPE_WARNING else "error", code + " " + rationale)


func _log_message(message, error):
	if error:
		_add("error", message)


func _add(severity: String, text: String) -> void:
	_mutex.lock()
	_entries.append({"severity": severity, "text": text.strip_edges()})
	_mutex.unlock()
