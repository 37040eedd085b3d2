// One drawing, on a page of its own size.
#let data = json(bytes(sys.inputs.data))
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(data.drawing), format: "svg", width: data.width * 1in / 96)
