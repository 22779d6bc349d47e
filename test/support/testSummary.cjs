/** The failures, what was skipped, and then one plain line of totals for whatever reads the log. */
exports.summaryOf = (results) => {
  const all = (key) => results.flatMap((result) => result[key]);
  const total = (key) => all(key).reduce((sum, count) => sum + count, 0);
  return ["", ...all("failures"), ...all("skipped"), `${total("passed")} passed, ${total("failed")} failed`].join("\n");
};
