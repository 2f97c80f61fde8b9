# The wiring diagram's source. `make pictures` draws wiring.png from it with WireViz.
metadata:
  title: Akakabuto

options:
  fontname: DejaVu Sans

connectors:
  Pi:
    type: Raspberry Pi 40-pin header
    pins: [1, 3, 5, 6, 9, 11, 12, 14]
    pinlabels: [3.3 V, GPIO2 (SDA), GPIO3 (SCL), Ground, Ground, GPIO17, GPIO18, Ground]
    show_pincount: false
  OLED:
    type: 128×64 I2C module
    pins: [VCC, SDA, SCL, GND]
    show_pincount: false
    notes: "Address 0x3C. Go by its labels:\nthe order of VCC and GND varies."
  Button:
    type: Arcade button
    pins: [COM, "NO"]
    show_pincount: false
  Piezo:
    type: Passive piezo
    pins: [plus, minus]
    show_pincount: false
    notes: "A 330 Ω resistor goes in\nthe lead to plus."

cables:
  Screen wires:
    colors: [RD, BU, YE, BK]
    category: bundle
  Button wires:
    colors: [BK, GN]
    category: bundle
  Piezo wires:
    colors: [OG, BK]
    wirelabels: [through 330 Ω, ""]
    category: bundle

connections:
  - - Pi: [1, 3, 5, 6]
    - Screen wires: [1-4]
    - OLED: [VCC, SDA, SCL, GND]
  - - Pi: [9, 11]
    - Button wires: [1-2]
    - Button: [COM, "NO"]
  - - Pi: [12, 14]
    - Piezo wires: [1-2]
    - Piezo: [plus, minus]
