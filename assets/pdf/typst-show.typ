// The look of each element, then the title page and contents.
#set document(title: [$title$])
#set text(font: "Libertinus Serif", size: 11pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.62em, spacing: 1.1em)
#set heading(numbering: "1.1")
#set list(indent: 0.4em)
#show link: set text(fill: accent)
#show math.equation.where(block: false): box
#show <refs>: set par(hanging-indent: 1.5em, justify: false)
#show <refs>: set smartquote(quotes: (single: "’’"))  // Typst misreads a title's closing ?'

#show heading: set par(justify: false)
#show heading: set text(hyphenate: false)
#show heading.where(level: 2): set text(size: 14pt)
#show heading.where(level: 2): it => block(sticky: true, above: 1.7em, below: 0.9em, announce() + it)
#show heading.where(level: 1): it => if it.body != [Appendices] {
  pagebreak(weak: true)
  counter(math.equation).update(0)
  for kind in ("fig", "tbl", "exr") { counter(figure.where(kind: "quarto-float-" + kind)).update(0) }
  v(1.2cm)
  announce()
  block(below: 1.1cm, text(size: 25pt)[
    #if it.numbering != none { text(fill: accent, counter(heading).display()) + h(0.5em) }#it.body
  ])
}

#show quote.where(block: true): it => block(stroke: (left: 2pt + hairline.paint), inset: (left: 11pt, y: 3pt), it.body)
#show quote.where(block: true): set block(above: 0.8em, below: 1em)
#show raw: set text(font: "DejaVu Sans Mono", size: 8.5pt)
#show raw.where(block: true): set block(fill: none, inset: (x: 8pt, y: 2pt))
#show raw.where(block: true): set par(justify: false)
#let Skylighting(fill: none, number: false, start: 1, lines) = block(
  fill: tint, width: 100%, inset: 8pt, breakable: lines.len() > 20,
  align(left, par(justify: false, leading: 0.5em, lines.join(linebreak()))),
)

#set image(width: 88%)
#set figure(numbering: by-chapter, gap: 0.8em)
#show figure.where(kind: "quarto-float-fig"): set block(above: 1.4em, below: 1.4em)
#show figure.where(kind: "quarto-float-tbl"): set block(above: 1.4em, below: 1.4em)
#show figure.where(kind: "quarto-float-exr"): set align(left)
#show figure.where(kind: "quarto-float-exr"): it => block(above: 0.6em, width: 100%, breakable: false, {
  block(below: 0.8em)[
    *Exercise #context it.counter.display(it.numbering) (#it.caption.body)*
  ]
  it.body
})
#show figure.caption: it => block(width: 100%, align(left, text(size: 9.5pt)[
  *#it.supplement #context it.counter.display(it.numbering).* #it.body
]))
#set table(stroke: (x, y) => (bottom: if y == 0 { 0.7pt } else { hairline }), inset: (x: 7pt, y: 5pt))
#show table: set text(size: 9.5pt, hyphenate: false)
#show table: set par(justify: false)
#show table: block.with(breakable: false)

// Typst would number a reference by the chapter that it stands in, not its target's.
#show ref: it => {
  let target = it.element
  if target == none { return it }
  let place = target.location()
  let number = if target.func() == math.equation { counter(math.equation) }
    else if target.func() == figure and target.kind.starts-with("quarto-float") { target.counter }
  if number == none { return it }
  let pattern = if in-appendix.at(place) { "A.1" } else { "1.1" }
  let chapter = counter(heading).at(place).first()
  link(place, [#it.supplement~#numbering(pattern, chapter, number.at(place).first())])
}

#page[
  #v(4.5cm)
  #par(justify: false, leading: 16pt, text(size: 38pt, weight: "bold", hyphenate: false)[$title$])
  #v(4mm)
  #line(length: 3cm, stroke: 2pt + accent)
  #text(size: 17pt, style: "italic")[$subtitle$]
  #v(1fr)
  #sans(size: 10pt, fill: quiet)[
    $for(by-author)$$it.name.literal$$endfor$ \
    Text under CC BY 4.0, code under the MIT licence. Every figure and result is computed.
  ]
]

#show outline.entry.where(level: 1): it => if it.element.body != [Appendices] {
  block(above: 1.1em, sticky: true, strong(it))
}
#show outline: it => { show link: set text(fill: black); it }
#block(below: 1cm, text(size: 25pt, weight: "bold")[Contents])
#outline(title: none, depth: 2, target: heading.where(level: 1).or(heading.where(level: 2, numbering: "1.1")))
