// Akakabuto's box, in millimetres: a sloping base, and a lid that is the bear's face.
// Both print as they lie, with no supports. Modules vary, so measure yours first.

part = "assembled"; // [assembled, exploded, behind, inside, shell, base, lid, test, clashes]
screen = 2.42; // [0.96, 1.3, 2.42]

/* [Box] */
inside = [92, 104, 38]; // the height is at the front, and clears the button and its plugs
tilt = 30;
wall = 2.4;
corner = 3;
fit = 0.25; // play between parts
pilot = 2.2; // hole for an M2.5 self-tapping screw

/* [Pi Zero] */
pi_holes = [58, 23];
pi_standoff = 5;
power_from_centre = 21.5; // along the edge with the sockets
power_plug = [13, 10];
card_slot = [17, 11]; // room for two fingertips

/* [Button and piezo] */
button = 30;
button_depth = 33; // below the lid's face, to the tips of its tabs
piezo = 14;

/* [Screen] */
// Each size has three values: for a module of 0.96, 1.3 and 2.42 inches. Change that of yours.
// Between the holes' centres. The fixing takes 1 mm more or less.
holes_across = [23.3, 30.4, 68];
holes_down = [23.8, 28.5, 39];
// The lit picture. The window is larger by `window_margin` on every side.
picture_width = [21.7, 29.4, 55];
picture_height = [10.9, 14.7, 27.5];
// From the holes' centre up to the picture's.
picture_rise = [2.1, 2.1, 2.7];
// The glass, with any metal frame, and its height above the board.
glass_width = [26.7, 34.5, 62.1];
glass_height = [19.3, 23, 38.8];
glass_depth = [1.8, 1.8, 3.4];
window_margin = 1.2;
screen_pilot = 1.7; // hole for an M2 self-tapping screw

/* [Hidden] */
column = search(screen, [0.96, 1.3, 2.42])[0];
assert(column != undef, "screen must be 0.96, 1.3 or 2.42");
screen_holes = [holes_across[column], holes_down[column]];
window = [picture_width[column], picture_height[column]] + [2, 2] * window_margin;
glass = [glass_width[column], glass_height[column], glass_depth[column]];
slack = 1;
// One screw places the screen, and two go in slots that point at it, so other spacings fit too.
// Each is a corner of the holes, and the direction of its slot. The fourth corner only rests.
screen_screws = [[[-1, 1], [0, 0]], [[1, 1], [1, 0]], [[-1, -1], [0, 1]]];

$fn = 32;
e = 0.01;
slope = inside.y / cos(tilt);
// On the lid, up its slope from the front wall.
button_at = [0, 35];
screen_at = [0, 81];
board_at = screen_at - [0, picture_rise[column]];
piezo_at = [-32, 32];
screws = [for (x = [-1, 1], y = [7, 55]) [x * (inside.x / 2 - 3), y]];
// In the back right corner, with its card at one wall and its sockets at the other.
pi_at = [inside.x / 2 - 33, inside.y - 16.6, wall + pi_standoff];

include <enclosure-parts.scad>
include <enclosure-views.scad>

module corners(size) for (x = [-1, 1], y = [-1, 1]) translate([x * size.x, y * size.y] / 2) children();
module both_sides() { children(); mirror([1, 0]) children(); }
module outline(grow) translate([0, inside.y / 2]) offset(corner + grow)
    square([inside.x, inside.y] - [2, 2] * corner, center = true);
module claws(long) for (x = [-1, 0, 1]) translate([x * long / 3, 0]) rotate(-18)
    polygon([[0, long / 2], [long / 13, 0], [0, -long / 2], [-long / 13, 0]]);

// The lid's underside is at height 0.
module on_lid() translate([0, 0, wall + inside.z]) rotate([tilt, 0, 0]) children();
function from_lid(p) = [p.x, p.y * cos(tilt) - p.z * sin(tilt), wall + inside.z + p.y * sin(tilt) + p.z * cos(tilt)];

module base() difference() {
    union() {
        difference() {
            linear_extrude(200) outline(wall);
            translate([0, 0, wall]) linear_extrude(200) outline(0);
        }
        // Each boss grows out of the wall, so that it needs no support.
        for (at = screws) hull() {
            on_lid() translate([at.x, at.y, -7]) cylinder(r = 4, h = 7, $fn = 16);
            translate(from_lid([sign(at.x) * (inside.x / 2 + 1), at.y, -7]) - [0, 0, 13]) cube(1, center = true);
        }
        translate([pi_at.x, pi_at.y]) corners(pi_holes) cylinder(d = 5.5, h = pi_at.z, $fn = 16);
    }
    on_lid() {
        translate([-200, -200, -e]) cube(400);
        for (at = screws) translate([at.x, at.y, -6]) cylinder(d = pilot, h = 7, $fn = 12);
    }
    translate([pi_at.x, pi_at.y, 1]) corners(pi_holes) cylinder(d = pilot, h = 9, $fn = 12);
    on_pi() {
        translate([power_from_centre, -17, 2.9]) cube([power_plug.x, 8, power_plug.y], center = true);
        translate([-34, 1.9, 2.3]) cube([8, card_slot.x, card_slot.y], center = true);
    }
    both_sides() translate([inside.x / 2 + wall - 1, inside.y * 0.62, inside.z + 4])
        rotate([90, 0, 90]) linear_extrude(2) claws(42);
    // The mountains of Ohu.
    translate([0, 1 - wall, 8]) rotate([90, 0, 0]) linear_extrude(2)
        polygon([[-34, 0], [-21, 15], [-15, 9], [-2, 24], [10, 10], [18, 18], [34, 0]]);
}

module head() {
    scale([1, 1 / cos(tilt)]) outline(wall);
    both_sides() {
        translate([inside.x / 2 - 8, slope + 2]) circle(17);
        for (y = [20, 36, 52]) translate([inside.x / 2, y]) polygon([[0, -4], [10, -8], [0, 18]]);
    }
    crest();
}

module crest() translate([0, slope]) both_sides()
    polygon([[0, 16], [5, 6], [12, 13], [13, 3], [20, 5], [17, -5], [9, -8], [0, -16]]);

// Sunk into the face, to be filled with paint or left as shadow.
module markings() {
    offset(-1.2) crest();
    both_sides() {
        translate([inside.x / 2 - 7, slope + 4]) circle(9);
        translate(screen_at + [0, window.y / 2 + 4]) polygon([[5, 0], [32, 7], [36, 3], [32, 2.5]]);
        translate(button_at) polygon([[0, -18], [0, -25], [9, -25], [13, -33], [17, -23], [25, -15], [16, -20.5], [1.2, -22.5], [1.2, -18]]);
    }
    translate([-piezo_at.x, piezo_at.y]) claws(13);
}

function screen_hole(corner) = board_at + [corner.x * screen_holes.x, corner.y * screen_holes.y] / 2;
module screen_slots(wide) for (it = screen_screws) hull() for (end = [-slack, slack])
    translate(screen_hole(it[0]) + end * it[1]) circle(d = wide, $fn = 16);

module screen_posts() translate([0, 0, -glass.z]) linear_extrude(glass.z + e) difference() {
    union() {
        screen_slots(4.6);
        translate(screen_hole([1, -1])) circle(d = 4.6, $fn = 16);
    }
    translate(board_at) square([glass.x, glass.y] + [1, 1] * (slack + fit), center = true);
}

module lid() difference() {
    union() {
        linear_extrude(wall) head();
        screen_posts();
        translate([piezo_at.x, piezo_at.y, -4]) cylinder(d = piezo + 3, h = 4 + e);
    }
    translate([0, 0, wall - 0.6]) linear_extrude(1) markings();
    for (at = screws) translate([at.x, at.y, -1]) cylinder(d = 2.8, h = wall + 2, $fn = 12);
    translate([button_at.x, button_at.y, -1]) cylinder(d = button + 2 * fit, h = wall + 2, $fn = 48);
    translate([screen_at.x, screen_at.y, -e]) hull() {
        linear_extrude(e) square(window, center = true);
        translate([0, 0, wall + e]) linear_extrude(e) square(window + [2, 2] * wall, center = true);
    }
    translate([0, 0, -glass.z - 1]) linear_extrude(glass.z + wall) screen_slots(screen_pilot);
    translate([piezo_at.x, piezo_at.y, -5]) {
        cylinder(d = piezo + fit, h = 5);
        linear_extrude(10) claws(13); // the sound's way out
    }
}

// The lid's three fittings, cut out of the lid itself, to try before the long print.
module lid_fittings() intersection() {
    lid();
    translate([0, 0, -10]) linear_extrude(20) {
        translate(button_at) circle(d = button + 8);
        translate(piezo_at) circle(d = piezo + 5);
        translate(screen_at) square(window + [10, 10], center = true);
        translate(board_at) square(screen_holes + [8, 8], center = true);
        for (at = [piezo_at, screen_at]) hull() for (end = [button_at, at]) translate(end) circle(d = 8);
    }
}

// The Pi's posts, the power plug's hole and the card's slot, cut out of the base likewise.
module pi_corner() intersection() {
    base();
    translate([pi_at.x - 34, pi_at.y - 17]) cube([100, 100, pi_at.z + 11]);
}

module face_down() translate([0, 0, wall]) rotate([0, 180, 0]) children();

module test_piece() { face_down() lid_fittings(); translate([-14, -94]) pi_corner(); }

module thing(n) {
    if (n < len(PARTS)) real_part(PARTS[n]);
    else if (n == len(PARTS)) base();
    else on_lid() lid();
}

if (part == "base") base();
else if (part == "lid") face_down() lid();
else if (part == "test") test_piece();
else if (part == "shell") { base(); on_lid() lid(); }
// Wherever two things would take the same room. It must be empty.
else if (part == "clashes") for (n = [0 : len(PARTS)], other = [n + 1 : len(PARTS) + 1])
    intersection() { thing(n); thing(other); }
else if (part == "inside") { %base(); %on_lid() lid(); for (name = PARTS) real_part(name); }
else if (part == "exploded") exploded();
else if (part == "behind") from_behind();
else assembled();
