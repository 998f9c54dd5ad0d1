const readline = require("node:readline");
const Majiang = require("@kobalab/majiang-core");
const Player = require("@kobalab/majiang-ai");

const HONOURS = "ESWNPFC";
const ASIDES = ["dora", "reach_accepted"]; // events that leave the pending choice as it was
const SOURCES = ["", "+", "=", "-"]; // how a meld marks its called tile, by seats after the caller

function toMajiang(tile) {
  if (tile === "?") return "";
  if (tile.length === 1) return `z${HONOURS.indexOf(tile) + 1}`;
  return tile[1] + (tile.endsWith("r") ? 0 : tile[0]);
}

function toMjai(suit, digit) {
  if (suit === "z") return HONOURS[digit - 1];
  return digit === "0" ? `5${suit}r` : digit + suit;
}

const digitsOf = (tiles) => tiles.map((tile) => toMajiang(tile)[1]).join("");

class Seat {
  constructor() {
    this.player = new Player();
  }

  /** Majiang numbers the seats from the dealer. */
  windOf(seat) {
    return (seat + 4 - this.dealer) % 4;
  }

  deal(event) {
    this.dealer = event.oya;
    this.declaring = this.replacing = false;
    const seats = [0, 1, 2, 3].map((wind) => (wind + event.oya) % 4);
    const hand = new Majiang.Shoupai(event.tehais[this.seat].map(toMajiang)).toString();
    return {
      zhuangfeng: HONOURS.indexOf(event.bakaze),
      jushu: event.oya,
      changbang: event.honba,
      lizhibang: event.kyotaku,
      defen: seats.map((seat) => event.scores[seat]),
      baopai: toMajiang(event.dora_marker),
      shoupai: seats.map((seat) => (seat === this.seat ? hand : "")),
    };
  }

  calledMeld(event) {
    const [suit, digit] = toMajiang(event.pai);
    const source = SOURCES[(event.target + 4 - event.actor) % 4];
    return Majiang.Shoupai.valid_mianzi(suit + digitsOf(event.consumed) + digit + source);
  }

  ownKan(event) {
    const suit = toMajiang(event.consumed[0])[0];
    if (event.type === "ankan")
      return Majiang.Shoupai.valid_mianzi(suit + digitsOf(event.consumed));
    const digit = toMajiang(event.pai)[1];
    const triplet = suit + digit.replace("0", "5").repeat(3);
    const melds = this.player.model.shoupai[this.windOf(event.actor)]._fulou;
    return melds.find((meld) => meld.replaceAll("0", "5").startsWith(triplet)) + digit;
  }

  /** The message for an event, if Majiang has one. */
  message(event) {
    const l = this.windOf(event.actor);
    switch (event.type) {
      case "start_game":
        this.seat = event.id;
        return { kaiju: { id: event.id, rule: Majiang.rule(), player: [], qijia: 0 } };
      case "start_kyoku":
        return { qipai: this.deal(event) };
      case "tsumo": {
        const name = this.replacing ? "gangzimo" : "zimo";
        this.replacing = false;
        return { [name]: { l, p: toMajiang(event.pai) } };
      }
      case "reach":
        this.declaring = true;
        return null;
      case "dahai": {
        const marks = (event.tsumogiri ? "_" : "") + (this.declaring ? "*" : "");
        this.declaring = false;
        return { dapai: { l, p: toMajiang(event.pai) + marks } };
      }
      case "chi":
      case "pon":
      case "daiminkan":
        this.replacing = event.type === "daiminkan";
        return { fulou: { l, m: this.calledMeld(event) } };
      case "ankan":
      case "kakan":
        this.replacing = true;
        return { gang: { l, m: this.ownKan(event) } };
      case "dora":
        return { kaigang: { baopai: toMajiang(event.dora_marker) } };
      default:
        return null;
    }
  }

  answer(reply, event) {
    if (reply.hule) return { type: "hora" };
    if (reply.daopai && event.type === "tsumo") return { type: "ryukyoku" };
    if (reply.dapai) {
      const [suit, digit] = reply.dapai;
      this.discard = { type: "dahai", pai: toMjai(suit, digit), tsumogiri: reply.dapai[2] === "_" };
      return reply.dapai.endsWith("*") ? { type: "reach" } : this.discard;
    }
    const meld = reply.fulou ?? reply.gang;
    if (!meld) return { type: "none" };
    const tiles = (text) => text.match(/\d/g).map((digit) => toMjai(meld[0], digit));
    if (reply.gang) {
      const four = tiles(meld);
      if (!/[-+=]/.test(meld)) return { type: "ankan", consumed: four };
      return { type: "kakan", pai: four[3], consumed: four.slice(0, 3) };
    }
    const consumed = tiles(meld.replace(/\d[-+=]/, ""));
    const isRun = consumed[0].slice(0, 2) !== event.pai.slice(0, 2);
    const type = consumed.length === 3 ? "daiminkan" : isRun ? "chi" : "pon";
    return { type, pai: event.pai, consumed };
  }

  react(events) {
    const prompt = events.findLast((event) => !ASIDES.includes(event.type));
    let action = this.discard; // stands if the prompt is its own riichi
    for (const event of events) {
      const message = this.message(event);
      const decide = (reply) => {
        action = this.answer(reply ?? {}, event);
      };
      if (message) this.player.action(message, event === prompt ? decide : undefined);
    }
    return action;
  }
}

const seat = new Seat();
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(seat.react(JSON.parse(line))));
});
