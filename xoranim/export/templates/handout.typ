// Two beats to a page, each scene from a new one. Every word comes from the data, as a string.
#let lecture = json(bytes(sys.inputs.lecture))
#let ink = rgb("#1A1D24")
#let muted = rgb("#5D626E")
#let rule = 0.5pt + rgb("#C9CCD3")
#let measure = 16.6cm
#let width = calc.min(measure, 9.4cm * lecture.aspect)

#set document(title: lecture.title, date: none)
#set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: 11.5pt, fill: ink, ligatures: false)
#set par(leading: 0.55em, spacing: 0.7em)
#set page(
  paper: "a4",
  margin: (x: (21cm - measure) / 2, top: 1.8cm, bottom: 1.9cm),
  footer: context text(9pt, muted)[#lecture.title #h(1fr) #counter(page).display()],
)
#show heading.where(level: 1): set text(19pt, weight: "regular")
#show heading.where(level: 1): set block(below: 0.5cm)
#show heading.where(level: 2): set text(12.5pt, weight: "semibold")
#show heading.where(level: 2): set block(above: 0.35cm, below: 0.22cm)
#show heading.where(level: 2): set heading(bookmarked: false)

#let number = counter("slide")
#for scene in lecture.scenes {
  pagebreak(weak: true)
  heading(level: 1, scene.title)
  for beat in scene.beats {
    number.step()
    let picture = image(beat.picture + ".pdf", width: width, alt: beat.alt)
    block(above: 1cm, width: 100%, sticky: true, align(center, box(stroke: rule, outset: 1pt, picture)))
    heading(level: 2, {
      // The slide's number hangs in the margin.
      place(dx: -1.3cm, box(width: 1cm, align(right, text(muted, weight: "regular", context number.display()))))
      beat.title
    })
    block(breakable: beat.notes.join(default: "").len() > 600 or beat.notes.len() > 8, for line in beat.notes {
      par(line)
    })
  }
}
