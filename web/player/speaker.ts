// Plays the view's sounds.
import { fromBase64 } from "./assets";
import { type Engine, type Imports, type Pointer, Trouble } from "./engine";

export class Speaker {
  private context?: AudioContext;
  private hasFailed = false;
  private files = new Map<string, string>();
  /** By path, or by the address of a built-in one. */
  private decoded = new Map<string | Pointer, Promise<AudioBuffer | undefined>>();

  constructor(
    private engine: Engine,
    private warn: (trouble: Trouble, subject?: string) => void,
  ) {}

  imports(): Imports {
    return {
      play_file: (at, volume) => {
        const path = this.engine.text(at);
        void this.play(path, volume, (context) => this.decode(context, path));
      },
      play_built_in: (sound, length, rate, volume) =>
        void this.play(sound, volume, async () => this.synthesise(sound, length, rate)),
    };
  }

  useFiles(files: Map<string, string>): void {
    this.files = files;
    this.decoded.clear();
  }

  /** Browsers allow sound only after a key or a touch, so call this on each. */
  wake(): void {
    if (this.hasFailed) return;
    try {
      if (!this.context) {
        this.context = new AudioContext();
        this.context.addEventListener("error", () => this.fail());
      }
      if (this.context.state !== "running") this.context.resume().catch(() => this.fail());
    } catch {
      this.fail();
    }
  }

  close(): void {
    void this.context?.close();
  }

  private fail(): void {
    if (!this.hasFailed) this.warn(Trouble.NoSound);
    this.hasFailed = true;
  }

  private async play(
    key: string | Pointer,
    volume: number,
    load: (context: AudioContext) => Promise<AudioBuffer | undefined>,
  ): Promise<void> {
    const { context } = this;
    if (!context) return;
    if (!this.decoded.has(key)) this.decoded.set(key, load(context));
    const buffer = await this.decoded.get(key);
    // Sounds that were started while it is suspended would all come at once later.
    if (!buffer || context.state !== "running") return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    source.start();
  }

  private async decode(context: AudioContext, path: string): Promise<AudioBuffer | undefined> {
    const { buffer } = fromBase64(this.files.get(path) ?? "");
    return context.decodeAudioData(buffer).catch(() => {
      this.warn(Trouble.Sound, path);
      return undefined;
    });
  }

  private synthesise(sound: Pointer, length: number, sampleRate: number): AudioBuffer {
    const samples = this.engine.copyOut(2 * length, (block) =>
      this.engine.c.qs_art_render_sound(sound, block),
    );
    const buffer = new AudioBuffer({ length, sampleRate });
    buffer.getChannelData(0).set(Float32Array.from(new Int16Array(samples), (s) => s / 32768));
    return buffer;
  }
}
