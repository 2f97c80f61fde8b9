// Fits a board to the room that it has. It is turned and stretched, and only then made to pan.

const LARGE = 2.05; // a territory's radius, in small squares' radii
const LEAST_RADIUS = 10.5; // pixels, at which a number can still be read
const MOST_RADIUS = 30;
const MOST_STRETCH = 1.75;
const MARGIN = 0.65; // radii, which leaves room for a ring

/** @typedef {SquareData & {r: number}} Placed */
/** @typedef {{width: number, height: number, radius: number, squares: Map<string, Placed>,
 *   place: (x: number, y: number) => {x: number, y: number}}} Fit */

/** @param {SquareData} square */
const sizeOf = ({ kind }) => (kind === "pass" || kind === "territory" ? LARGE : 1);

/**
 * @param {BoardData} board @param {number} width @param {number} height
 * @param {boolean} isTurned @param {number} radius that the outermost squares are given room for
 * @returns {Fit}
 */
function spread(board, width, height, isTurned, radius) {
  /** @param {number} x @param {number} y */
  const turned = (x, y) => (isTurned ? [board.height - y, x] : [x, y]);
  const points = board.squares.map(({ x, y }) => turned(x, y));
  const axes = [width, height].map((room, axis) => {
    const along = points.map((point) => point[axis]);
    const middle = (Math.min(...along) + Math.max(...along)) / 2;
    const scales = along.map(
      (at, n) => (room / 2 - radius * (MARGIN + sizeOf(board.squares[n]))) / Math.abs(at - middle),
    );
    return { room, middle, scale: Math.max(0.01, Math.min(400, ...scales)) };
  });
  const most = MOST_STRETCH * Math.min(...axes.map((axis) => axis.scale));
  /** @type {Fit["place"]} */
  const place = (x, y) => {
    const [across, down] = turned(x, y).map((at, axis) => {
      const { room, middle, scale } = axes[axis];
      return room / 2 + (at - middle) * Math.min(scale, most);
    });
    return { x: across, y: down };
  };
  const placed = board.squares.map((square) => ({ ...square, ...place(square.x, square.y) }));
  let fits = radius;
  for (const [index, one] of placed.entries()) {
    for (const other of placed.slice(0, index)) {
      const apart = Math.hypot(one.x - other.x, one.y - other.y) - 2;
      fits = Math.min(fits, apart / (sizeOf(one) + sizeOf(other)));
    }
  }
  const squares = new Map(placed.map((each) => [each.id, { ...each, r: fits * sizeOf(each) }]));
  return { width, height, radius: fits, squares, place };
}

/** Returns the fit with the largest squares. @param {BoardData} board @param {number} width @param {number} height */
function bestWithin(board, width, height) {
  const fits = [false, true].map((isTurned) => {
    const small = Math.min(LEAST_RADIUS * 1.15, Math.min(width, height) / 24);
    const rough = spread(board, width, height, isTurned, small);
    const roomy = spread(
      board,
      width,
      height,
      isTurned,
      Math.min(MOST_RADIUS, Math.min(width, height) / 29),
    );
    return roomy.radius > rough.radius ? roomy : rough;
  });
  return fits[1].radius > fits[0].radius ? fits[1] : fits[0];
}

/** @param {BoardData} board @param {number} width @param {number} height */
export function fit(board, width, height) {
  let found = bestWithin(board, width, height);
  // In a small room the squares may be small too, so that a board like ours is always seen whole.
  const least = Math.min(LEAST_RADIUS, Math.min(width, height) / 40);
  for (let grown = 1.15; found.radius < least && grown < 20; grown *= 1.15) {
    found = bestWithin(board, width * grown, height * grown);
  }
  return found;
}
