"""Components and fair cycles. A graph maps each node to its edges, and an edge begins with its target."""


def components(graph):
    """The strongly connected components, by Kosaraju's two passes. Edges that leave the graph are ignored."""
    order, seen, sources = [], set(), {node: [] for node in graph}
    for root in graph:
        stack = [] if root in seen else [(root, iter(graph[root]))]
        seen.add(root)
        while stack:
            node, edges = stack[-1]
            for target, *_ in edges:
                if target in graph:
                    sources[target].append(node)
                    if target not in seen:
                        seen.add(target)
                        stack.append((target, iter(graph[target])))
                        break
            else:
                order.append(stack.pop()[0])
    for root in reversed(order):
        if root in seen:
            component = [root]
            seen.remove(root)
            for node in component:
                for source in sources[node]:
                    if source in seen:
                        seen.remove(source)
                        component.append(source)
            yield set(component)


def fair_components(graph, owed):
    """The components in which a run can stay for ever and be fair.

    An edge is its target and the duties that it discharges. `owed(node)` gives the weak and the strong duties
    there. A run must discharge a weak duty that it owes all the time, and a strong one that it keeps owing.
    """
    for component in components(graph):
        inner = [edge[1] for node in component for edge in graph[node] if edge[0] in component]
        if not inner:
            continue
        discharged = frozenset().union(*inner)
        if frozenset.intersection(*(owed(node)[0] for node in component)) <= discharged:
            kept = {node: graph[node] for node in component if owed(node)[1] <= discharged}
            yield from [component] if len(kept) == len(component) else fair_components(kept, owed)
