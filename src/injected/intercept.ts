type Method = (...args: never[]) => unknown;
type MethodArguments<Value> = Value extends (...args: infer Arguments) => unknown ? Arguments : never;
type MethodResult<Value> = Value extends (...args: never[]) => infer Result ? Result : never;

/**
 * Replaces `owner[key]` with a Proxy that calls `handleCall`. The Proxy keeps the method's name, length and native
 * `toString`.
 */
export function interceptMethod<Owner extends object, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  handleCall: (
    callOriginal: (...args: MethodArguments<Owner[Key]>) => MethodResult<Owner[Key]>,
    args: MethodArguments<Owner[Key]>,
    receiver: Owner,
  ) => MethodResult<Owner[Key]>,
): void {
  owner[key] = new Proxy(owner[key] as Method, {
    apply: (originalMethod, receiver, args) =>
      handleCall(
        (...forwardedArgs) => Reflect.apply(originalMethod, receiver, forwardedArgs),
        args as MethodArguments<Owner[Key]>,
        receiver,
      ),
  }) as Owner[Key];
}

/**
 * Replaces the global class `interfaceName`, if it exists, with a Proxy that passes each new instance and its arguments
 * to `handleInstance`. The original constructor receives the result of `mapArguments`.
 */
export function interceptConstructor<Instance>(
  interfaceName: string,
  handleInstance: (instance: Instance, args: unknown[]) => void,
  mapArguments = (args: unknown[]): unknown[] => args,
): void {
  const originalClass = Reflect.get(window, interfaceName) as (new () => Instance & object) | undefined;
  if (!originalClass) return;
  const interceptedClass = new Proxy(originalClass, {
    construct(target, args, newTarget) {
      const instance = Reflect.construct(target, mapArguments(args), newTarget);
      handleInstance(instance, args);
      return instance;
    },
  });
  originalClass.prototype.constructor = interceptedClass;
  Reflect.set(window, interfaceName, interceptedClass);
}
