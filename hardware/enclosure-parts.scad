// What goes inside enclosure.scad, at nominal sizes, with its plugs and wires.

PARTS = ["pi", "card's way", "power", "screen", "button", "piezo", "wires to screen", "wires to button", "wires to piezo"];
gap = 0.05; // between things that touch
plug = [2.4, 2.4, 14]; // a jumper wire's end
spade = [4, 2.5, 19]; // a 2.8 mm spade plug in its sleeve, of which 6 mm go over the tab
screen_board = [[27.3, 27.8], [35.4, 33.5], [72, 43]][column];
screen_pins = [[0, 12.5], [0, 14.8], [-33.5, 0]][column]; // from the board's centre

// As in the Pi's own drawing: the card to the left, and the sockets towards you.
module on_pi() translate(pi_at) rotate(180) children();
function from_pi(p) = pi_at + [-p.x, -p.y, p.z];
function pin(n) = [-24.13 + 2.54 * floor((n - 1) / 2), n % 2 ? 10.23 : 12.77, 4.1 + gap];

module block(at, size) translate(at - [size.x / 2, size.y / 2, 0]) cube(size);
module wire(points, thick) for (n = [1 : len(points) - 1]) hull()
    for (at = [points[n - 1], points[n]]) translate(at) sphere(d = thick, $fn = 6);
module plugs_on(pins) on_pi() for (n = pins) block(pin(n), plug);
function above(n, by) = from_pi(pin(n) + [0, 0, plug.z + by]);

module real_part(name) {
    pins = concat(board_at + screen_pins, -glass.z - 4.1 - gap);
    row = screen_pins.x ? [2.5, 10.2] : [10.2, 2.5];
    tips = concat(button_at, wall - button_depth);
    legs = concat(piezo_at, -8.5 - gap);

    if (name == "pi") color("seagreen") on_pi() {
        translate([0, 0, gap]) linear_extrude(1.55) offset(3, $fn = 16) square([59, 24], center = true);
        block([0, 11.5, 1], [50.8, 5.1, 3.1]); // the header
        block([13, 11.5, 1], [24, 3.2, 9]); // its bare pins
        block([0, 11.5, -2], [49, 3.2, 2.5]); // and their tails
        block([-20.1, -12, 1], [11.2, 7.6, 4]); // HDMI
        for (x = [8.9, power_from_centre]) block([x, -13.4, 1], [8, 5.8, 3.2]);
    }
    // The card where it sits, drawn out until it is clear, and the fingertips that pinch its edge.
    if (name == "card's way") color("orange") on_pi() {
        block([-43, 1.9, 1.8], [45, 11, 1]);
        block([-45, 1.9, -2.2], [24, 14, 9]);
    }
    if (name == "power") color("#333") on_pi() block([power_from_centre, -29.5, -1.1], [11, 25, 8]);
    if (name == "screen") on_lid() {
        color("#101826") block(concat(board_at, -glass.z), glass - [0, 0, gap]);
        color("navy") block(concat(board_at, -glass.z - 1.6), concat(screen_board, 1.6 - gap));
        color("#333") block(pins + [0, 0, gap], concat(row, 2.6));
    }
    if (name == "button") color("#d9382e") on_lid() translate(tips) {
        for (x = [-3, 3]) block([x, 0, 6 + gap], [2.8, 0.5, 3]);
        translate([0, 0, 8]) cylinder(d = button - 0.5, h = button_depth - 1);
        translate([0, 0, 14]) cylinder(d = button + 3, h = button_depth - 14 - wall - gap); // clips
        translate([0, 0, button_depth + gap]) cylinder(d = button + 3.5, h = 3);
    }
    if (name == "piezo") color("#222") on_lid() translate(legs + [0, 0, gap]) cylinder(d = piezo, h = 8.5 - gap);
    if (name == "wires to screen") color("royalblue") {
        plugs_on([1, 3, 5, 6]);
        on_lid() block(pins - [0, 0, plug.z], concat(row, plug.z));
        wire([above(3, 1), above(3, 14), from_lid(pins - [0, 0, plug.z + 8]), from_lid(pins - [0, 0, plug.z])], 4);
    }
    if (name == "wires to button") color("limegreen") {
        plugs_on([9, 11]);
        on_lid() for (x = [-3, 3]) block(tips + [x, 0, 6 - spade.z], spade);
        bend = from_lid(tips + [0, 0, 1 - spade.z]);
        wire([above(9, 1), above(9, 6) + [0, 3, 0], [-14, inside.y - 20, 32], [-14, inside.y - 38, bend.z], bend, from_lid(tips + [0, 0, 6 - spade.z])], 3);
    }
    if (name == "wires to piezo") color("darkorange") {
        plugs_on([12, 14]);
        on_lid() block(legs - [0, 0, plug.z], [10, plug.y, plug.z]);
        bend = from_lid(legs - [0, 0, plug.z + 8]);
        joint = [-22, above(14, 0).y - 4, bend.z + 14];
        wire([above(14, 1), above(14, 3) - [0, 5, 0], joint + [32, 0, 0], joint, bend, from_lid(legs - [0, 0, plug.z])], 3);
        wire([joint, joint + [32, 0, 0]], 5); // the resistor, between two plugs
    }
}
