// The guide's pictures of enclosure.scad: the box put together, and taken apart with labels.

camera = part == "behind" ? [20, 0, 0] : [78, 0, 48]; // the angles from which `make pictures` looks

module painted_base() color("#9a6b48") render() base();

module painted_lid() on_lid() {
    color("#9a6b48") render() lid();
    color("#d9382e") translate([0, 0, wall - 0.5]) linear_extrude(0.1) offset(-1.2) crest();
    color("#fbe9cf") translate([0, 0, wall - 0.55]) linear_extrude(0.1) markings();
}

module assembled() {
    painted_base();
    painted_lid();
    for (name = ["pi", "power", "screen", "piezo", "button"]) real_part(name);
}

// Its head is at height 0, and it points down.
module screw(thick, long) color("#6f7780") {
    cylinder(d = 2 * thick, h = 0.7 * thick);
    translate([0, 0, -long]) cylinder(d = thick, h = long);
}

// Faces the viewer, and lies in front of every part. Its line runs `across` and `up` to the words.
module label(at, across, up, words) color("#111") translate(at) rotate(camera) translate([0, 0, 150]) linear_extrude(0.1) {
    circle(d = 2);
    hull() for (end = [[0, 0], [across, up]]) translate(end) circle(d = 0.6);
    for (n = [0 : len(words) - 1]) translate([across + 2 * sign(across), up - 2 - 8.5 * n])
        text(words[n], size = n ? 4.6 : 5.6, font = n ? "DejaVu Sans" : "DejaVu Sans:style=Bold", halign = across < 0 ? "right" : "left");
}

module exploded() {
    // Each part has been lifted by this much.
    pi_up = [0, 0, 116];
    fittings_up = [0, 0, 118];
    lid_up = [0, 0, 175];
    function header(n) = from_pi(pin(n)) + pi_up;
    function fitting(at, z) = from_lid(concat(at, z)) + fittings_up;
    function over_lid(at, z) = from_lid(concat(at, z)) + lid_up;
    module lead(n, ink, points) color(ink) wire(concat([header(n), header(n) + [0, 0, 14]], points), 1.7);

    painted_base();
    translate(pi_up) {
        real_part("pi");
        on_pi() corners(pi_holes) translate([0, 0, 15]) screw(2.5, 6);
    }
    translate(fittings_up) {
        for (name = ["screen", "piezo"]) real_part(name);
        on_lid() for (it = screen_screws) translate(concat(screen_hole(it[0]), -17)) rotate([180, 0, 0]) screw(2, 4);
    }
    translate(lid_up) {
        painted_lid();
        on_lid() for (at = screws) translate(concat(at, 18)) screw(2.5, 6);
        translate(from_lid([0, 0, 50]) - from_lid([0, 0, 0])) real_part("button");
    }
    // The wires have the colours of wiring.svg.
    for (it = [[6, "#23262b", -3], [1, "#dd3b2f", -1], [5, "#e9b400", 1], [3, "#2374d8", 3]])
        lead(it[0], it[1], [for (z = [-30, -6]) fitting(board_at + screen_pins + [0, 1.3 * it[2]], z)]);
    for (it = [[9, "#23262b", -3], [11, "#2fa84f", 3]])
        lead(it[0], it[1], concat([fitting(button_at + [it[2], 0], -24)], [for (z = [-14, 24]) over_lid(button_at + [it[2], 0], z)]));
    for (it = [[14, "#23262b", 3], [12, "#f07d18", -3]])
        lead(it[0], it[1], [for (z = [-28, -8]) fitting(piezo_at + [it[2], 0], z)]);
    color("#e3cfa3") wire([for (z = [-24, -15]) fitting(piezo_at - [3, 0], z)], 4.5);

    label(over_lid(button_at, 44), -36, 28, ["Button", "snaps in from above"]);
    label(over_lid(screws[0], 19), -22, 4, ["4 × M2.5 × 6", "for the lid"]);
    label(over_lid([44, 90], 2), 42, 6, ["Lid"]);
    label(fitting(board_at + [24, 0], 0), 66, 26, ["Screen", "its glass to the window"]);
    label(fitting(board_at + screen_holes / 2, -18), 40, 4, ["3 × M2 × 4", "for the screen"]);
    label(fitting(piezo_at, -3), -40, 12, ["Piezo", "presses into its ring"]);
    label(fitting(piezo_at - [3, 0], -20), -42, -4, ["330 Ω", "in the piezo's + wire"]);
    label(header(14) + [0, 0, 7], -62, -15, ["Eight wires", "4 screen, 2 button, 2 piezo"]);
    label(from_pi([-pi_holes.x / 2, -pi_holes.y / 2, 16]) + pi_up, 26, 4, ["4 × M2.5 × 6", "for the Pi"]);
    label(from_pi([-22, 0, 2]) + pi_up, 42, -12, ["Pi Zero 2 W", "sockets to the back"]);
    label([inside.x / 2 + wall, 98, 60], 22, 4, ["Base"]);
    label(from_pi([-34, 1.9, 2.3]), 32, 6, ["Slot for the SD card"]);
}

// Whatever stands out of a part that lies flat gets a lighter colour.
module in_relief() for (it = [["#9a6b48", wall - 400], ["#fbe9cf", wall]]) color(it[0]) render() intersection() {
    children();
    translate([-200, -200, it[1] + 0.01]) cube(400);
}

// The lid as it lies while the screen is screwed on, and beside it the test piece.
module from_behind() {
    function at(point) = [-point.x, point.y, 4];
    function beside(corner) = at(screen_hole(corner) + 3 * corner);
    in_relief() face_down() lid();
    color("#e9b400") for (n = [-1.5 : 1.5]) translate(at(board_at + screen_pins) + [0, 2.54 * n, 0]) cube(1.9, center = true);
    translate([186, 22]) in_relief() test_piece();

    label(at(board_at + screen_pins - [3, 0]), 24, 0, ["The screen's pins", "right, from behind"]);
    for (it = screen_screws) label(beside(it[0]), -22 * it[0].x, 10 * it[0].y, [it[1] == [0, 0] ? "Round hole" : "Slot"]);
    label(beside([1, -1]), -22, -10, ["Only rests"]);
    label(at(piezo_at - [9, 4]), 22, -12, ["Piezo's ring"]);
    label([160, 126, 4], 4, 12, ["The test piece"]);
}
