/** For a button that changes something. After the first click of a double click, another may be under the pointer. */
export const onSingleClick =
  (run: () => unknown) =>
  ({ detail }: MouseEvent): void => {
    if (detail <= 1) run();
  };
