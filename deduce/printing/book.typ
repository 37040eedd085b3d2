// A book whose pages of boards are laid out already. `pages.py` says what room the words have.
#let book = json(bytes(sys.inputs.data))
#let faint = luma(90)
#let gap = book.gap * 1mm

#set document(title: if book.title == "" { "Puzzles" } else { book.title }, date: none)
#set text(size: 9.5pt, lang: "en")
#set par(leading: 1.6mm, spacing: 2.4mm)
#set page(
  width: book.paper.at(0) * 1mm,
  height: book.paper.at(1) * 1mm,
  margin: book.margin * 1mm,
  footer: context text(8.5pt, faint, book.title + h(1fr) + counter(page).display()),
)
#show heading: it => {
  // A long title is set smaller, to stay on one line.
  let size = calc.min(22pt, (book.paper.at(0) - 2 * book.margin) * 1.9mm / it.body.text.clusters().len())
  block(below: 7mm, text(size, it.body))
}

#let card(it) = {
  block(below: 2.2mm, width: 100%, inset: (bottom: 1.4mm), stroke: (bottom: .5pt + faint), grid(
    columns: (1fr, auto),
    column-gutter: 3mm,
    align: bottom,
    text(11pt, weight: "bold", it.heading), text(10pt, style: "italic", it.tag),
  ))
  let (width, height) = it.size
  align(center, image(bytes(it.drawing), format: "svg", width: width * 1mm, height: height * 1mm))
  for note in it.notes { par(note) }
  for label in it.blanks {
    block(above: 6.5mm, label + h(2mm) + box(width: 1fr, stroke: (bottom: .5pt)))
  }
}

#for section in book.sections {
  pagebreak(weak: true)
  if section.title != "" { heading(section.title) }
  for (number, rows) in section.pages.enumerate() {
    if number > 0 { pagebreak() }
    for row in rows {
      block(above: row.above * 1mm, below: 0mm, breakable: false, grid(
        columns: (1fr,) * row.columns,
        column-gutter: gap,
        ..row.cards.map(card),
      ))
    }
  }
  if section.note != "" { block(below: 4mm, emph(section.note)) }
  for (name, words) in section.paragraphs {
    block(below: 3.2mm, breakable: false, par(hanging-indent: 5mm, strong(name) + h(2mm) + words))
  }
}
