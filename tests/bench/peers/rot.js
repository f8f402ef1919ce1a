// node rot.js FOLDER cave|maze SIDE: the milliseconds that the rot.js in that folder takes for four
// generations of a cave, or for the quickest of its mazes. Each is the median of seven runs in one
// process, so starting and compiling are not timed.
const [folder, kind] = process.argv.slice(2);
const side = Number(process.argv[4]);
const maps = require(folder).Map;

function median(prepare) {
    const times = Array.from({ length: 7 }, () => {
        const work = prepare();
        const start = performance.now();
        work();
        return performance.now() - start;
    });
    return times.sort((a, b) => a - b)[3];
}

function cave() {
    const map = new maps.Cellular(side, side).randomize(0.5);
    return () => [1, 2, 3, 4].forEach(() => map.create());
}

const mazes = [maps.EllerMaze, maps.DividedMaze, maps.IceyMaze].map(
    (Maze) => () => () => new Maze(side, side).create(() => {}));
console.log(Math.min(...(kind === "cave" ? [cave] : mazes).map(median)).toFixed(1));
