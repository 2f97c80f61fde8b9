// Akakabuto's box, in millimetres: a base for the Pi, and a lid for the screen, button and piezo.
// Both print as they lie, with no supports. Modules vary, so measure yours first.

part = "assembled"; // [assembled, exploded, base, lid]

/* [Box] */
inside = [84, 112, 42]; // the height clears an arcade button, and jumper plugs on the header
wall = 2.4;
corner = 7;
fit = 0.25; // play between parts
pilot = 2.2; // hole for an M2.5 self-tapping screw

/* [Pi Zero] */
pi_holes = [58, 23];
pi_standoff = 5;
power_from_centre = 21.5; // along the edge with the sockets
power_plug = [13, 9];

/* [Screen: a 0.96-inch module. For a 1.3-inch one try 31.5 x 17 and 30.4 x 28.5] */
window = [24, 13];
window_shift = 2; // of the lit area from the centre of the holes, towards the pins
screen_holes = [23.5, 23.8];
screen_pilot = 1.7; // M2
glass = 1.8;

/* [Button and piezo] */
button = 30;
piezo = 14;

/* [Hidden] */
$fn = 48;
e = 0.01;
screen_at = [0, 28];
button_at = [0, -21];
piezo_at = [29, 4];
pi_at = [0, inside.y / 2 - 16.5];
post = 4;
screws = [inside.x - post, inside.y - post] - [2, 2];

module corners(size) for (x = [-1, 1], y = [-1, 1]) translate([x * size.x, y * size.y] / 2) children();

module outline(grow) offset(corner + grow) square([inside.x, inside.y] - [2, 2] * corner, center = true);

module base() difference() {
    union() {
        difference() {
            linear_extrude(wall + inside.z) outline(wall);
            translate([0, 0, wall]) linear_extrude(inside.z + e) outline(0);
        }
        corners(screws) cylinder(r = post, h = wall + inside.z);
        translate(pi_at) corners(pi_holes) cylinder(d = 5.5, h = wall + pi_standoff);
    }
    corners(screws) translate([0, 0, wall + inside.z - 12]) cylinder(d = pilot, h = 13);
    translate(pi_at) corners(pi_holes) translate([0, 0, 1]) cylinder(d = pilot, h = 20);
    // The Pi's sockets face the back wall.
    translate([-power_from_centre, inside.y / 2 + wall / 2, wall + pi_standoff + 2.8])
        cube([power_plug.x, wall + 2, power_plug.y], center = true);
}

// Its underside is at height 0.
module lid() difference() {
    union() {
        linear_extrude(wall) outline(wall);
        translate([0, 0, -3]) linear_extrude(3 + e) difference() {
            outline(-fit);
            outline(-fit - 1.6);
            corners(screws) circle(post + 2);
        }
        translate([screen_at.x, screen_at.y - window_shift, -glass])
            corners(screen_holes) cylinder(d = 3.6, h = glass + e);
        translate([piezo_at.x, piezo_at.y, -4]) cylinder(d = piezo + 3, h = 4 + e);
    }
    corners(screws) translate([0, 0, -1]) cylinder(d = 2.8, h = wall + 2);
    translate([button_at.x, button_at.y, -1]) cylinder(d = button + fit, h = wall + 2);
    translate([screen_at.x, screen_at.y, -e]) hull() {
        linear_extrude(e) square(window, center = true);
        translate([0, 0, wall + e]) linear_extrude(e) square(window + [2, 2] * wall, center = true);
    }
    translate([screen_at.x, screen_at.y - window_shift, -glass - 1])
        corners(screen_holes) cylinder(d = screen_pilot, h = glass + wall + 0.2);
    translate([piezo_at.x, piezo_at.y, -5]) {
        cylinder(d = piezo + fit, h = 5);
        // Three claw marks let the sound out.
        for (x = [-3.4, 0, 3.4]) translate([x, 0]) rotate(-18) scale([1, 6]) cylinder(d = 1.6, h = 10);
    }
}

module shown(lift) {
    color("slategray") base();
    color("seagreen") translate([pi_at.x, pi_at.y, wall + pi_standoff + 0.8]) cube([65, 30, 1.6], center = true);
    translate([0, 0, wall + inside.z + lift]) {
        color("lightsteelblue") lid();
        color("midnightblue") translate([screen_at.x, screen_at.y, -1]) cube([27, 19, 1.8], center = true);
        color("firebrick") translate([button_at.x, button_at.y, wall]) {
            cylinder(d = button + 3, h = 3);
            cylinder(d = button - 5, h = 7);
        }
    }
}

if (part == "base") base();
else if (part == "lid") translate([0, 0, wall]) rotate([0, 180, 0]) lid();
else shown(part == "exploded" ? 42 : 0);
