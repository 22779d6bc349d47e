/** The job cannot be done as asked. The message is one line, for the person who asked, and names the cause. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}
