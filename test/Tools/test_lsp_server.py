import json
import re
import subprocess

import tools

TEXT = """tirx.func @f(%a: !tirx.tensor<4xf32>, %i: i32) {
  %x = tirx.load %a[%i] : !tirx.tensor<4xf32>
  %y = tirx_ptx.ex2 approx.f32(%x) : (f32) -> f32
  tirx.return
}
"""


def converse(text, *requests):
    document = {"uri": "file:///k.mlir", "languageId": "mlir", "version": 1, "text": text}
    messages = [
        {"id": 0, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
    ]
    for number, (method, line, character) in enumerate(requests, 1):
        position = {"line": line, "character": character}
        params = {"textDocument": document, "position": position}
        messages.append({"id": number, "method": f"textDocument/{method}", "params": params})
    messages += [{"id": 99, "method": "shutdown"}, {"method": "exit"}]
    bodies = [json.dumps(message | {"jsonrpc": "2.0"}) for message in messages]
    stream = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    server = tools.BIN / "tirx-lsp-server"
    output = subprocess.run([server], input=stream.encode(), capture_output=True, check=True).stdout
    return [json.loads(body) for body in re.split(rb"Content-Length: \d+\r\n\r\n", output)[1:]]


def test_definitions_and_hovering():
    _, opened, definition, hover, _ = converse(TEXT, ("definition", 2, 32), ("hover", 1, 3))
    assert opened["params"]["diagnostics"] == []
    assert definition["result"][0]["range"]["start"] == {"line": 1, "character": 2}
    assert 'Operation: "tirx.load"' in hover["result"]["contents"]["value"]


def test_the_verifier_speaks_as_one_types():
    _, opened, _ = converse(TEXT.replace("approx.f32", "approx.f64"))
    (diagnostic,) = opened["params"]["diagnostics"]
    assert diagnostic["range"]["start"]["line"] == 2
    assert "f64" in diagnostic["message"]
